package dev.podrace.kube.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * The server's key, and a certificate for the loopback address that is signed with it. The key
 * never leaves this process. The JDK can read a certificate but not write one, so this spells its
 * DER.
 */
record Identity(SSLContext tls, String certificatePem) {
  private static final int SEQUENCE = 0x30;
  private static final byte[] ECDSA_WITH_SHA256 = der(SEQUENCE, hex("06082a8648ce3d040302"));
  private static final byte[] NAME =
      der(
          SEQUENCE,
          der(0x31, der(SEQUENCE, hex("0603550403"), der(0x0c, "podrace".getBytes(UTF_8)))));
  private static final byte[] ALTERNATIVE_NAMES =
      der(
          SEQUENCE,
          hex("0603551d11"),
          der(
              0x04,
              der(SEQUENCE, der(0x82, "localhost".getBytes(UTF_8)), der(0x87, hex("7f000001")))));

  /** Making one takes longer than all else in a start, so a process has only one. */
  static final Identity OURS = generate();

  private static Identity generate() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      KeyPair key = generator.generateKeyPair();
      byte[] validity =
          der(
              SEQUENCE,
              der(0x17, "200101000000Z".getBytes(UTF_8)),
              der(0x18, "99991231235959Z".getBytes(UTF_8)));
      byte[] body =
          der(
              SEQUENCE,
              hex("a003020102"),
              der(0x02, new BigInteger(120, new SecureRandom()).toByteArray()),
              ECDSA_WITH_SHA256,
              NAME,
              validity,
              NAME,
              key.getPublic().getEncoded(),
              der(0xa3, der(SEQUENCE, ALTERNATIVE_NAMES)));
      Signature signer = Signature.getInstance("SHA256withECDSA");
      signer.initSign(key.getPrivate());
      signer.update(body);
      byte[] signed = der(SEQUENCE, body, ECDSA_WITH_SHA256, der(0x03, new byte[1], signer.sign()));
      KeyStore keys = KeyStore.getInstance("JKS");
      keys.load(null, null);
      keys.setKeyEntry(
          "server",
          key.getPrivate(),
          new char[0],
          new Certificate[] {
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(signed))
          });
      KeyManagerFactory managers =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      managers.init(keys, new char[0]);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(managers.getKeyManagers(), new javax.net.ssl.TrustManager[0], null);
      return new Identity(
          tls,
          "-----BEGIN CERTIFICATE-----\n"
              + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(signed)
              + "\n-----END CERTIFICATE-----\n");
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("this Java cannot make a key for TLS: " + e.getMessage(), e);
    }
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }

  private static byte[] der(int tag, byte[]... parts) {
    int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0x7f) {
      out.write(length > 0xff ? 0x82 : 0x81);
    }
    if (length > 0xff) {
      out.write(length >> 8);
    }
    out.write(length);
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }
}
