<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pergola</groupId>
    <artifactId>pergola</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>pergola-actors</artifactId>
  <description>The embedded database: the library that applications depend on.</description>

  <dependencies>
    <dependency>
      <groupId>dev.pergola</groupId>
      <artifactId>pergola-query</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.pekko</groupId>
      <artifactId>pekko-actor-typed_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.pekko</groupId>
      <artifactId>pekko-stream_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.pekko</groupId>
      <artifactId>pekko-persistence-typed_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
      <version>1.5.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The query cases' runner, for the tests of the other interfaces. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- The tests of transactions, operations and jobs once more, with RocksDB as the engine. -->
          <execution>
            <id>rocksdb</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>dev/pergola/actors/**/*Test.java</include>
                <include>**/QueryCasesTest.java</include>
              </includes>
              <reportNameSuffix>rocksdb</reportNameSuffix>
              <systemPropertyVariables>
                <pergola.engine>rocksdb</pergola.engine>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- An application that embeds Pergola gets none of our HTTP, command-line, test or GPL libraries with it. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <version>3.5.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>enforce</goal>
                </goals>
                <configuration>
                  <rules>
                    <bannedDependencies>
                      <excludes>
                        <exclude>org.apache.pekko:pekko-http*</exclude>
                        <exclude>info.picocli</exclude>
                        <exclude>org.jline</exclude>
                        <exclude>org.junit*:*:*:*:compile</exclude>
                        <exclude>org.assertj:*:*:*:compile</exclude>
                        <exclude>org.neo4j</exclude>
                      </excludes>
                    </bannedDependencies>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
