<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.powercut</groupId>
    <artifactId>powercut-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>powercut-junit</artifactId>
  <description>The JUnit Platform engine, with all that it needs besides the API and JUnit.</description>

  <dependencies>
    <dependency>
      <groupId>dev.powercut</groupId>
      <artifactId>powercut-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- It is inside this jar. Optional keeps it and its libraries off a user's class path. -->
    <dependency>
      <groupId>dev.powercut</groupId>
      <artifactId>powercut-runner</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <!-- The user's own version of JUnit brings it. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-engine</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.powercut</groupId>
      <artifactId>powercut-runner</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Or a second build would take the last one's shaded jar for its input. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <!-- What the engine, its workers and the commands in its failures use. -->
              <artifactSet>
                <includes>
                  <include>dev.powercut:*</include>
                  <include>com.fasterxml.jackson.*:*</include>
                  <include>com.samskivert:*</include>
                  <include>info.picocli:*</include>
                </includes>
                <excludes>
                  <exclude>dev.powercut:powercut-api</exclude>
                </excludes>
              </artifactSet>
              <!-- JNA's native code knows its classes by name, so they cannot be moved. It rides along as a file, for workers. -->
              <transformers combine.children="append">
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>dev/powercut/runner/process/jna.jar</resource>
                  <file>${settings.localRepository}/net/java/dev/jna/jna/${jna.version}/jna-${jna.version}.jar</file>
                </transformer>
              </transformers>
              <relocations>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>dev.powercut.shaded.jackson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.samskivert.mustache</pattern>
                  <shadedPattern>dev.powercut.shaded.mustache</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>picocli</pattern>
                  <shadedPattern>dev.powercut.shaded.picocli</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
