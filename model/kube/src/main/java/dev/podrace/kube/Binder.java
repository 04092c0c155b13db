package dev.podrace.kube;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;

/** Binds a part of a document to fabric8's model, as strictly as the API server does. */
final class Binder {
  private static final ObjectMapper STRICT =
      JsonMapper.builder()
          .annotationIntrospector(new NoCatchAll())
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .withCoercionConfig(
              LogicalType.Textual,
              text ->
                  text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                      .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                      .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.SKIP, Nulls.FAIL))
          .withConfigOverride(
              Map.class, map -> map.setSetterInfo(JsonSetter.Value.forContentNulls(Nulls.SKIP)))
          .build();

  private Binder() {}

  /** Returns the bound object, and hands over each field that fabric8's model does not have. */
  static <T> T bind(Field field, Class<T> type, Consumer<Field> unknown) {
    DeserializationProblemHandler handler =
        new DeserializationProblemHandler() {
          @Override
          public boolean handleUnknownProperty(
              DeserializationContext context,
              JsonParser parser,
              JsonDeserializer<?> deserializer,
              Object bean,
              String name)
              throws IOException {
            parser.skipChildren();
            unknown.accept(follow(field, parser.getParsingContext().pathAsPointer()));
            return true;
          }
        };
    try {
      return STRICT.readerFor(type).withHandler(handler).readValue(field.value());
    } catch (JsonMappingException e) {
      throw explain(field, e);
    } catch (IOException e) {
      throw field.error("cannot be read: " + e.getMessage());
    }
  }

  /** Returns the document that fabric8's object stands for. */
  static JsonNode unbind(Object bound) {
    return STRICT.valueToTree(bound);
  }

  private static Field follow(Field from, JsonPointer pointer) {
    if (pointer.matches()) {
      return from;
    }
    Field next =
        from.value().isArray()
            ? from.item(pointer.getMatchingIndex())
            : from.get(pointer.getMatchingProperty());
    return follow(next, pointer.tail());
  }

  private static ManifestException explain(Field root, JsonMappingException e) {
    Field at = root;
    for (JsonMappingException.Reference step : e.getPath()) {
      at = step.getFieldName() == null ? at.item(step.getIndex()) : at.get(step.getFieldName());
    }
    if (e.getCause() instanceof InputCoercionException) {
      return at.error(at.value().asText() + " is out of range");
    }
    if (!at.isSet()) {
      return at.error("must not be empty");
    }
    if (e instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
      return at.wrongType(describe(mismatch.getTargetType()));
    }
    // fabric8 has deserializers of its own for two types: IntOrString and Quantity.
    return at.wrongType(
        at.path().endsWith(".port") ? "a port's number or name" : Quantities.WANTED);
  }

  private static String describe(Class<?> type) {
    if (type == String.class) {
      return "a string";
    }
    if (type == Boolean.class) {
      return "true or false";
    }
    if (Number.class.isAssignableFrom(type)) {
      return "a whole number";
    }
    return Collection.class.isAssignableFrom(type) ? "a list" : "a mapping";
  }

  /** fabric8 keeps unknown fields in a map, where a misspelling would go unseen. */
  private static final class NoCatchAll extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1L;

    @Override
    public Boolean hasAnySetter(Annotated member) {
      return false;
    }
  }
}
