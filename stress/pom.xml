<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.podrace</groupId>
    <artifactId>podrace-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>podrace-stress</artifactId>
  <name>podrace-stress</name>
  <description>Shows that the model's components are atomic. Tests only: nothing may depend on it.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <!-- Its results are read through internal classes, which another version may change. -->
    <jcstress.version>0.16</jcstress.version>
    <stress.jit>-XX:TieredStopAtLevel=1</stress.jit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.podrace</groupId>
      <artifactId>podrace-model</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.podrace</groupId>
      <artifactId>podrace-explorer</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <version>${jcstress.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.podrace</groupId>
      <artifactId>podrace-spec</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.podrace</groupId>
      <artifactId>podrace-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- The version that Lincheck brings. -->
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>9.9.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Else ArchUnit warns that it has nowhere to log. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.19</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>org.openjdk.jcstress</groupId>
                  <artifactId>jcstress-core</artifactId>
                  <version>${jcstress.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- Each check instruments its classes anew, so C2's work would be thrown away.
               Class sharing is off because Lincheck's agent makes it warn. -->
          <argLine>-XX:+UseSerialGC -Xmx1g -Xshare:off ${stress.jit}</argLine>
          <!-- That starts the longest class early. -->
          <runOrder>alphabetical</runOrder>
          <systemPropertyVariables>
            <stress.run>${maven.build.timestamp}</stress.run>
            <stress.output>${project.build.directory}</stress.output>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>default</id>
            <configuration>
              <excludedGroups>alone</excludedGroups>
              <!-- Lincheck's model checker uses one core. -->
              <forkCount>2</forkCount>
              <systemPropertyVariables>
                <stress.fork>${surefire.forkNumber}</stress.fork>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <id>alone</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <groups>alone</groups>
              <reportsDirectory>${project.build.directory}/alone-reports</reportsDirectory>
              <summaryFile>${project.build.directory}/alone-reports/failsafe-summary.xml</summaryFile>
              <systemPropertyVariables>
                <stress.fork>alone</stress.fork>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>lab</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <stress.lab>true</stress.lab>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>nightly</id>
      <properties>
        <!-- The checks run long enough to gain from C2. -->
        <stress.jit>-XX:+TieredCompilation</stress.jit>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <!-- A -D on the command line still wins. -->
              <systemPropertyVariables>
                <stress.effort>10</stress.effort>
                <stress.longRuns>300000</stress.longRuns>
                <stress.allCompilers>true</stress.allCompilers>
                <stress.jcstressMillis>1000</stress.jcstressMillis>
                <stress.deep>true</stress.deep>
                <stress.mutants>.+</stress.mutants>
                <stress.soakMinutes>60</stress.soakMinutes>
                <stress.lab>true</stress.lab>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
