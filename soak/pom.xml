<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pergola</groupId>
    <artifactId>pergola</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>pergola-soak</artifactId>
  <description>Generators, long runs and benchmarks.</description>

  <properties>
    <neo4j.version>5.26.30</neo4j.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pergola</groupId>
      <artifactId>pergola-cluster-off</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Neo4j is under the GPL. Only soak/run asks for this profile, and nothing that it builds is shipped. -->
    <profile>
      <id>peers</id>
      <dependencies>
        <!-- Neo4j runs on its own version of Lucene. -->
        <dependency>
          <groupId>dev.pergola</groupId>
          <artifactId>pergola-cluster-off</artifactId>
          <exclusions>
            <exclusion>
              <groupId>org.apache.lucene</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>org.neo4j</groupId>
          <artifactId>neo4j</artifactId>
          <version>${neo4j.version}</version>
        </dependency>
        <dependency>
          <groupId>org.jgrapht</groupId>
          <artifactId>jgrapht-opt</artifactId>
          <version>1.5.2</version>
        </dependency>
        <!-- Neo4j brings a logger of its own. -->
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-simple</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <directory>${project.basedir}/target/peers-${java.specification.version}</directory>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <proc>none</proc>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/main/java</root>
                    <root>${project.basedir}/src/peers/java</root>
                  </compileSourceRoots>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>newest-neo4j</id>
      <activation>
        <jdk>[21,)</jdk>
      </activation>
      <properties>
        <neo4j.version>2026.08.1</neo4j.version>
      </properties>
    </profile>
  </profiles>
</project>
