package dev.pergola.tables;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random statements that mean the same to Pergola and to H2, on a few small keys, so that many break a constraint. */
final class RandomChanges {
    static final List<String> TABLES = List.of("shop", "item", "sale");

    private final Random random;

    RandomChanges(long seed) {
        this.random = new Random(seed);
    }

    List<String> schema() {
        String onDelete = pick("NO ACTION", "CASCADE", "SET NULL");
        String onUpdate = pick("NO ACTION", "CASCADE", "SET NULL");
        return List.of(
                "CREATE TABLE shop (id INT PRIMARY KEY, code VARCHAR(2) UNIQUE, opened DATE DEFAULT DATE '2020-02-28' NOT NULL)",
                "CREATE TABLE item (shop INT, line INT, price DECIMAL(5,2) DEFAULT 1.5 CHECK (price >= 0), PRIMARY KEY (shop, line),"
                        + " FOREIGN KEY (shop) REFERENCES shop (id) ON DELETE " + pick("NO ACTION", "CASCADE")
                        + " ON UPDATE " + pick("NO ACTION", "CASCADE") + ")",
                "CREATE TABLE sale (shop INT, line INT, amount SMALLINT, FOREIGN KEY (shop, line) REFERENCES item (shop, line)"
                        + " ON DELETE " + onDelete + " ON UPDATE " + onUpdate + ")");
    }

    /** A statement for Pergola, and the same for H2. */
    List<String> next() {
        if (random.nextInt(10) == 0) {
            String row = "(" + key() + ", " + key() + ", " + price() + ")";
            String merge = "MERGE INTO item USING (VALUES " + row
                    + ") n(shop, line, price) ON item.shop = n.shop AND item.line = n.line";
            String insert = " WHEN NOT MATCHED THEN INSERT VALUES (n.shop, n.line, n.price)";
            return random.nextBoolean()
                    ? List.of("INSERT INTO item VALUES " + row + " ON CONFLICT DO NOTHING", merge + insert)
                    : List.of(
                            "INSERT INTO item VALUES " + row
                                    + " ON CONFLICT (line, shop) DO UPDATE SET price = item.price + excluded.price WHERE item.price < 50",
                            merge + " WHEN MATCHED AND item.price < 50 THEN UPDATE SET price = item.price + n.price"
                                    + insert);
        }
        String text = common();
        return List.of(text, text);
    }

    /** Changes no rows, so both take it outside a transaction. */
    String definition() {
        return pick(
                "CREATE INDEX IF NOT EXISTS by_price ON item (price, line)",
                "CREATE INDEX IF NOT EXISTS by_day ON shop (opened)",
                "DROP INDEX IF EXISTS by_price",
                "ALTER TABLE shop ADD COLUMN IF NOT EXISTS extra INT DEFAULT " + key(),
                "ALTER TABLE shop DROP COLUMN IF EXISTS extra");
    }

    private String common() {
        return switch (random.nextInt(16)) {
            case 0, 1, 2 ->
                "INSERT INTO shop (id, code, opened) VALUES "
                        + rows(() -> orNull(key()) + ", " + orNull(code()) + ", " + pick("DEFAULT", day()));
            case 3, 4, 5 ->
                "INSERT INTO item VALUES "
                        + rows(() ->
                                key() + ", " + key() + ", " + pick("DEFAULT", "NULL", price(), price(), "-" + price()));
            case 6 ->
                "INSERT INTO sale VALUES "
                        + rows(() -> orNull(key()) + ", " + key() + ", " + pick("1", "20000", "NULL"));
            case 7 -> "INSERT INTO sale SELECT shop, line, " + key() + " FROM item WHERE " + onItem();
            case 8 -> "UPDATE shop SET id = " + key() + " WHERE id = " + key();
            case 9 ->
                "UPDATE shop SET " + pick("code = " + orNull(code()), "opened = opened + 1", "opened = DEFAULT")
                        + " WHERE " + onShop();
            case 10 ->
                "UPDATE item SET price = " + pick("price * 1.155", "price - 2.5", "price * 30", price()) + " WHERE "
                        + onItem();
            case 11 -> "UPDATE item SET line = " + key() + " WHERE shop = " + key() + " AND line = " + key();
            case 12 ->
                "UPDATE sale SET " + pick("amount = amount * 2", "line = " + orNull(key())) + " WHERE shop = " + key();
            case 13 -> "DELETE FROM shop WHERE " + onShop();
            case 14 -> "DELETE FROM item WHERE " + onItem();
            default ->
                "DELETE FROM sale WHERE "
                        + pick(
                                "shop IS NULL",
                                "line <= " + key(),
                                "shop IN (SELECT id FROM shop WHERE " + onShop() + ")");
        };
    }

    private String onShop() {
        return pick(
                "id = " + key(),
                "code = " + code(),
                "opened > " + day() + " AND id < " + key(),
                "NOT EXISTS (SELECT 1 FROM item WHERE item.shop = shop.id) AND id > " + key());
    }

    private String onItem() {
        return pick(
                "shop = " + key(),
                "price >= " + price() + " AND line = " + key(),
                "price = 1.5 AND line < " + key(),
                "price > (SELECT avg(price) FROM item)");
    }

    private String rows(Supplier<String> row) {
        return Stream.generate(row).limit(random.nextInt(4) == 0 ? 2 : 1).collect(Collectors.joining("), (", "(", ")"));
    }

    private String key() {
        return Integer.toString(random.nextInt(6));
    }

    private String code() {
        return pick("'a'", "'b'", "'cd'", "'é'", "''", "'x'", "'y'", "'z'");
    }

    private String price() {
        return BigDecimal.valueOf(1 + random.nextInt(3000), 2).toPlainString();
    }

    private String day() {
        return "DATE '" + LocalDate.of(2020, 2, 27).plusDays(random.nextInt(5)) + "'";
    }

    private String orNull(String value) {
        return random.nextInt(6) == 0 ? "NULL" : value;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
