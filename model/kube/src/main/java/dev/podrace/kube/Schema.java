package dev.podrace.kube;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.podrace.kube.text.Field;
import dev.podrace.kube.text.TextException;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Holds a document against fabric8's model, as the API server's strict validation would. fabric8
 * itself converts what has the wrong type, and keeps what is unknown in a map.
 */
final class Schema {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.SKIP, Nulls.SKIP))
          .build();

  private static final ClassValue<Map<String, JavaType>> PROPERTIES =
      new ClassValue<>() {
        @Override
        protected Map<String, JavaType> computeValue(Class<?> type) {
          return MAPPER
              .getSerializationConfig()
              .introspect(MAPPER.constructType(type))
              .findProperties()
              .stream()
              .collect(
                  Collectors.toMap(
                      BeanPropertyDefinition::getName, BeanPropertyDefinition::getPrimaryType));
        }
      };

  /** The fields that the model does not have, at any level. */
  final List<Field> unknown = new ArrayList<>();

  /** What is wrong with the types outside the pod's spec, where placeholders are common. */
  final List<String> mistyped = new ArrayList<>();

  private @Nullable TextException firstInPod;

  /** Checks an object. Its status is the server's, and may be of a newer release. */
  Schema(Field object, Class<?> type) {
    for (Field field : object.fields()) {
      if (!field.name().equals("status")) {
        checkProperty(field, type, false);
      }
    }
  }

  /** Throws if the pod's spec has a value of the wrong type. */
  void requireTypedPod() {
    if (firstInPod != null) {
      throw firstInPod;
    }
  }

  static <T> T bind(Field checked, Class<T> type) {
    return MAPPER.convertValue(checked.value(), type);
  }

  static JsonNode unbind(Object bound) {
    return MAPPER.valueToTree(bound);
  }

  private void checkProperty(Field field, Class<?> owner, boolean inPod) {
    JavaType type = PROPERTIES.get(owner).get(field.name());
    if (type == null) {
      unknown.add(field);
    } else {
      check(field, type, inPod || type.hasRawClass(io.fabric8.kubernetes.api.model.PodSpec.class));
    }
  }

  private void check(Field field, JavaType type, boolean inPod) {
    Class<?> raw = type.getRawClass();
    try {
      if (raw == String.class) {
        field.text();
      } else if (raw == Boolean.class) {
        field.flag();
      } else if (raw == Integer.class) {
        field.integer(0);
      } else if (raw == Long.class) {
        field.whole(0);
      } else if (raw == Quantity.class) {
        Quantities.amount(field);
      } else if (raw == IntOrString.class) {
        if (field.isSet() && !field.value().isTextual() && !field.value().isInt()) {
          throw field.wrongType("a number or a name");
        }
      } else if (type.isContainerType()) {
        (type.isMapLikeType() ? field.fields() : field.items())
            .forEach(each -> check(each, type.getContentType(), inPod));
      } else if (!PROPERTIES.get(raw).isEmpty()) {
        field.fields().forEach(each -> checkProperty(each, raw, inPod));
      }
    } catch (TextException e) {
      if (!inPod && !field.name().equals("initContainers")) {
        mistyped.add(String.valueOf(e.getMessage()));
      } else if (firstInPod == null) {
        firstInPod = e;
      }
    }
  }
}
