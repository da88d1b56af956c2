<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.powercut</groupId>
    <artifactId>powercut-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>powercut-runner</artifactId>
  <description>Planning, worker processes and campaigns, and the command line.</description>

  <dependencies>
    <dependency>
      <groupId>dev.powercut</groupId>
      <artifactId>powercut-worker</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>${picocli.version}</version>
    </dependency>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
      <version>2.2.0</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <!-- They read the CI files. The client's models are generated from the Kubernetes schema, and check against it. -->
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
      <version>2.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.kubernetes</groupId>
      <artifactId>client-java-api</artifactId>
      <version>27.0.1</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- The engines that the adapters are tested on. -->
    <dependency>
      <groupId>org.rocksdb</groupId>
      <artifactId>rocksdbjni</artifactId>
      <version>${rocksdb.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>${h2.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-core</artifactId>
      <version>${lucene.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.54.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.derby</groupId>
      <artifactId>derby</artifactId>
      <version>10.16.1.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hsqldb</groupId>
      <artifactId>hsqldb</artifactId>
      <version>2.7.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.lmdbjava</groupId>
      <artifactId>lmdbjava</artifactId>
      <version>${lmdbjava.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>redis.clients</groupId>
      <artifactId>jedis</artifactId>
      <version>${jedis.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Only to compile the engines in "hunted" against. The script that runs them fetches the rest. -->
    <dependency>
      <groupId>com.sleepycat</groupId>
      <artifactId>je</artifactId>
      <version>18.3.12</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.xodus</groupId>
      <artifactId>xodus-environment</artifactId>
      <version>2.0.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mapdb</groupId>
      <artifactId>mapdb</artifactId>
      <version>3.1.0</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>2.0.0.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>helpers-for-the-junit-tests</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Even with maven.test.skip, since the next module depends on it. -->
              <skip>false</skip>
              <includes>
                <include>**/testing/*</include>
                <include>**/SmallLog*</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <id>runnable-jar</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/runner.jar</outputFile>
              <artifactSet>
                <excludes>
                  <exclude>org.apiguardian:*</exclude>
                </excludes>
              </artifactSet>
              <transformers combine.children="append">
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.powercut.runner.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
              <filters combine.children="append">
                <!-- Of JUnit's two report formats, we write one. -->
                <filter>
                  <artifact>org.junit.platform:junit-platform-reporting</artifact>
                  <includes>
                    <include>META-INF/LICENSE.md</include>
                    <include>**/legacy/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.junit.platform:*</artifact>
                  <excludes>
                    <exclude>META-INF/LICENSE-*</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>META-INF/services/**</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>3</forkCount>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- These tests wait for other processes half of the time. -->
          <forkCount>3</forkCount>
          <!-- In the file system's order a long class can start last, and run alone. -->
          <runOrder>alphabetical</runOrder>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The archive to install. -Dquick leaves it out, unless -Parchive is given too. -->
    <profile>
      <id>archive</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <archive.name>powercut-${project.version}</archive.name>
        <archive.generated>${project.build.directory}/archive</archive.generated>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.1.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <mkdir dir="${archive.generated}/man/man1"/>
                    <mkdir dir="${archive.generated}/bash-completion/completions"/>
                    <java jar="${project.build.directory}/runner.jar" fork="true" failonerror="true" logError="true"
                          output="${archive.generated}/man/man1/powercut.1">
                      <jvmarg value="-Dpowercut.name=powercut"/>
                      <arg value="man"/>
                    </java>
                    <java jar="${project.build.directory}/runner.jar" fork="true" failonerror="true" logError="true"
                          output="${archive.generated}/bash-completion/completions/powercut">
                      <arg value="completion"/>
                    </java>
                    <tar destfile="${project.build.directory}/${archive.name}.tar.gz" compression="gzip">
                      <tarfileset dir="${project.basedir}/src/main/sh" prefix="${archive.name}/bin" filemode="755"/>
                      <tarfileset file="${project.build.directory}/runner.jar" prefix="${archive.name}/lib"/>
                      <tarfileset dir="${archive.generated}" prefix="${archive.name}/share"/>
                      <tarfileset dir="${project.basedir}/.." includes="README.md CHANGELOG.md LICENSE docs/** scripts/bug-reports/**"
                                  prefix="${archive.name}/share/doc/powercut"/>
                    </tar>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
