<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.powercut</groupId>
    <artifactId>powercut-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>powercut-worker</artifactId>
  <description>One process, one job: pick the engine, run the oracle, print a result line.</description>

  <dependencies>
    <dependency>
      <groupId>dev.powercut</groupId>
      <artifactId>powercut-reports</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>${jna.version}</version>
    </dependency>
  </dependencies>
</project>
