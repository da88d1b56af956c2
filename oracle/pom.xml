<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.powercut</groupId>
    <artifactId>powercut-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>powercut-oracle</artifactId>
  <description>What breaks an engine and judges it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.powercut</groupId>
      <artifactId>powercut-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- scripts/mutate.sh: the engine module's block stores, mutated and tested by this module's chaos seeds. -->
    <profile>
      <id>mutation</id>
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
              <crossModule>true</crossModule>
              <targetClasses>
                <param>dev.powercut.engine.block.*</param>
                <param>dev.powercut.engine.heap.*</param>
                <param>dev.powercut.engine.journal.*</param>
              </targetClasses>
              <targetTests>
                <param>dev.powercut.oracle.chaos.MutationSeeds</param>
                <param>dev.powercut.oracle.chaos.SwarmTest</param>
              </targetTests>
              <parseSurefireConfig>false</parseSurefireConfig>
              <jvmArgs>
                <!-- A heap that is nearly full, if only of garbage, counts as a kill. -->
                <arg>-Xms64m</arg>
                <arg>-Xmx2g</arg>
                <arg>-XX:+UseSerialGC</arg>
                <arg>-XX:TieredStopAtLevel=1</arg>
              </jvmArgs>
              <!-- A timeout counts as a kill, so a busy machine must not cause one. -->
              <timeoutFactor>3</timeoutFactor>
              <timeoutConstant>20000</timeoutConstant>
              <mutationThreshold>85</mutationThreshold>
              <outputFormats>HTML,CSV,XML</outputFormats>
            </configuration>
            <executions>
              <execution>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
