<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.podrace</groupId>
    <artifactId>podrace-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>podrace-model</artifactId>
  <name>podrace-model</name>
  <description>The kubelet's pod lifecycle, with in-memory ports and no run-time dependency.</description>

  <properties>
    <javadoc.onClassPath>false</javadoc.onClassPath>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The store and the control plane have folders of their own, but no artifacts: this one
             jar is all that a kubelet needs. -->
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <id>main</id>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>../api/src/main/java</source>
                <source>../control/src/main/java</source>
              </sources>
            </configuration>
          </execution>
          <execution>
            <id>test</id>
            <goals>
              <goal>add-test-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>../api/src/test/java</source>
                <source>../control/src/test/java</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Mutates every class of the module. The report is target/pit-reports/index.html. -->
      <id>nightly</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <mutationThreshold>90</mutationThreshold>
              <!-- These tests show a mutant only by chance, or after a wait of minutes. -->
              <excludedGroups>
                <group>real-threads</group>
              </excludedGroups>
              <!-- A time-out counts as a kill, so a busy machine alone must not cause one. -->
              <timeoutConstant>8000</timeoutConstant>
              <!-- PIT starts a short-lived JVM for each class. -->
              <parseSurefireArgLine>false</parseSurefireArgLine>
              <jvmArgs>
                <arg>-XX:TieredStopAtLevel=1</arg>
                <arg>-XX:+UseSerialGC</arg>
                <arg>-Xmx512m</arg>
              </jvmArgs>
              <outputFormats>
                <format>HTML</format>
                <format>XML</format>
              </outputFormats>
            </configuration>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- A shard of the stress module builds this one only to use it. -->
      <id>stress-shard</id>
      <activation>
        <property>
          <name>stress.shard</name>
        </property>
      </activation>
      <properties>
        <skipPitest>true</skipPitest>
      </properties>
    </profile>
  </profiles>
</project>
