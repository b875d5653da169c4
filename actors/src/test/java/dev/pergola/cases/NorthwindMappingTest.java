package dev.pergola.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.Pergola;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Microsoft's Northwind tables as a graph, against answers known from outside. */
class NorthwindMappingTest {
    private static final Path DATA = Path.of(System.getProperty("pergola.root"), "..", "shared", "data", "northwind");

    private static final String MAPPING = """
            ALTER TABLE orders ADD FOREIGN KEY (customer_id) REFERENCES customers;
            ALTER TABLE order_details ADD FOREIGN KEY (order_id) REFERENCES orders;
            CREATE PROPERTY GRAPH shop
              VERTEX TABLES (customers LABEL Customer, orders LABEL Purchase, products LABEL Product)
              EDGE TABLES (
                orders AS placed SOURCE customers DESTINATION orders NO PROPERTIES,
                order_details SOURCE orders DESTINATION KEY (product_id) REFERENCES products
                  LABEL includes PROPERTIES (quantity, unit_price * quantity * (1 - discount) AS revenue))""";

    @Test
    void givesTheKnownAnswers(@TempDir Path folder) {
        assumeTrue(Files.isDirectory(DATA), "the Northwind data is absent");
        try (Pergola db = Pergola.open(folder)) {
            db.importTable("customers", DATA.resolve("customers.csv"), "customer_id");
            db.importTable("orders", DATA.resolve("orders.csv"), "order_id");
            db.importTable("products", DATA.resolve("products.csv"), "product_id");
            db.importTable("order_details", DATA.resolve("order_details.csv"), "order_id", "product_id");
            db.execute(MAPPING);
            assertThat(rows(db, """
                    SELECT count(*), count(*) - count(shipped_date) FROM GRAPH_TABLE (shop
                      MATCH (IS Customer)-[IS placed]->(o) COLUMNS (o.shipped_date))""")).containsExactly("830 | 21");
            assertThat(rows(db, """
                    SELECT count(*), sum(quantity), round(sum(revenue), 2) FROM GRAPH_TABLE (shop
                      MATCH (IS Customer)->()-[line]->(IS Product) COLUMNS (line.quantity, line.revenue))""")).containsExactly("2155 | 51317 | 1265793.04");
            assertThat(rows(
                            db,
                            "USE shop MATCH (c:Customer) WHERE NOT EXISTS { (c)-[:placed]->() } RETURN c.customer_id"))
                    .containsExactlyInAnyOrder("FISSA", "PARIS");
            assertThat(rows(db, """
                    USE shop MATCH (:Product {product_id: 1})<-[:includes]-(:Purchase)<-[:placed]-(c)
                    RETURN c.country, count(*) ORDER BY 1""")).isNotEmpty().isEqualTo(rows(db, """
                            SELECT country, count(*) FROM order_details JOIN orders USING (order_id)
                              JOIN customers USING (customer_id) WHERE product_id = 1 GROUP BY 1 ORDER BY 1"""));
        }
    }

    private static List<String> rows(Pergola db, String text) {
        return db.execute(text).rows().stream()
                .map(row -> Cells.row(row.values()))
                .toList();
    }
}
