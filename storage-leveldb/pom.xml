<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pergola</groupId>
    <artifactId>pergola</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>pergola-storage-leveldb</artifactId>
  <description>Values, codecs, the keyspace, snapshots, pages and transactions.</description>

  <dependencies>
    <dependency>
      <groupId>org.fusesource.leveldbjni</groupId>
      <artifactId>leveldbjni-all</artifactId>
    </dependency>
    <dependency>
      <groupId>org.rocksdb</groupId>
      <artifactId>rocksdbjni</artifactId>
    </dependency>
    <dependency>
      <groupId>org.iq80.snappy</groupId>
      <artifactId>snappy</artifactId>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- The same tests once more, with RocksDB as the engine of every new keyspace. -->
          <execution>
            <id>rocksdb</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/keyspace/lsm/*Test.java</include>
                <include>**/folder/*Test.java</include>
                <include>**/graph/*Test.java</include>
              </includes>
              <reportNameSuffix>rocksdb</reportNameSuffix>
              <systemPropertyVariables>
                <pergola.engine>rocksdb</pergola.engine>
                <pergola.seeds>2</pergola.seeds>
                <pergola.faults>20</pergola.faults>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
