package dev.podrace.cli.run;

import io.fabric8.kubernetes.client.OAuthTokenProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A bearer token that is rotated in its file. While the file is unusable, the last one serves. */
final class TokenFile implements OAuthTokenProvider {
  private final Path file;
  private String last;

  TokenFile(Path file) throws IOException {
    this.file = file;
    this.last = read();
  }

  @Override
  public synchronized String getToken() {
    try {
      last = read();
    } catch (IOException e) {
      // It is being replaced. If it stays away, the server will refuse the old token in time.
    }
    return last;
  }

  private String read() throws IOException {
    String token = Files.readString(file).strip();
    if (!token.matches("[!-~]+")) {
      throw new IOException("its tokenFile " + file + " must hold one token, in plain ASCII");
    }
    return token;
  }
}
