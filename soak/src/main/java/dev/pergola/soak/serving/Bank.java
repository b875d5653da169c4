package dev.pergola.soak.serving;

import dev.pergola.Graph;
import dev.pergola.Pergola;
import dev.pergola.Statements;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Accounts in a ring, between which money is moved. Whatever is committed, their total stays the same, so a reader can
 * tell by arithmetic whether it saw one whole snapshot.
 */
final class Bank {
    static final int ACCOUNTS = 1000;
    static final long TOTAL = 100L * ACCOUNTS;

    private Bank() {}

    static void open(Pergola database) {
        database.execute("""
                CREATE GRAPH main; CREATE UNIQUE INDEX account_id ON VERTEX Account (id);
                FOR i IN range(0, $n - 1) INSERT (:Account {id: i, square: i * i, balance: 100});
                MATCH (a:Account), (b:Account) WHERE b.id = (a.id + 1) % $n INSERT (a)-[:NEXT]->(b);
                INSERT (:Ledger {transfers: 0})""", Map.of("n", ACCOUNTS));
    }

    /** Moves money and counts that, in one transaction of several calls. Returns the new count. */
    static long transfer(Graph graph, SplittableRandom random) {
        Map<String, Integer> ends = Map.of("from", random.nextInt(ACCOUNTS), "to", random.nextInt(ACCOUNTS));
        return graph.transaction(tx -> {
            tx.execute("MATCH (a:Account {id: $from}) SET a.balance = a.balance - 7", ends);
            tx.execute("MATCH (a:Account {id: $to}) SET a.balance = a.balance + 7", ends);
            return tx.execute("MATCH (l:Ledger) SET l.transfers = l.transfers + 1 RETURN l.transfers")
                    .single()
                    .getLong(0);
        });
    }

    static long transfers(Statements database) {
        return database.execute("MATCH (l:Ledger) RETURN l.transfers").single().getLong(0);
    }

    static void require(boolean right, String what) {
        if (!right) {
            throw new IllegalStateException("Wrong answer: " + what);
        }
    }
}
