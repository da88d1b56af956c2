<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.powercut</groupId>
    <artifactId>powercut-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>powercut-reports</artifactId>
  <description>Results as JSON lines, text, JUnit XML and HTML.</description>

  <dependencies>
    <dependency>
      <groupId>dev.powercut</groupId>
      <artifactId>powercut-oracle</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-reporting</artifactId>
      <!-- Only its other report format needs this. -->
      <exclusions>
        <exclusion>
          <groupId>org.opentest4j.reporting</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
      <version>1.16</version>
    </dependency>
  </dependencies>
</project>
