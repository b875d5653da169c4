package dev.pergola.query.procedure;

import dev.pergola.query.budget.Holdings;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.search.Hit;
import dev.pergola.query.search.Search;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows of one search, or of two whose rankings are fused. Then each one's own score follows the common one. */
final class SearchRows implements Procedure.Cursor {
    /** The constant of reciprocal rank fusion (Cormack, Clarke and Büttcher, 2009). */
    private static final int RANK_OFFSET = 60;

    private final List<Search> searches;
    private final int k;
    private final Holdings holdings;
    private final Runnable release = this::close;
    private final List<List<Hit>> rankings = new ArrayList<>(2);
    private final List<Map<Long, Double>> ownScores = new ArrayList<>(0);
    private List<Hit> hits = List.of();
    private int next;

    SearchRows(List<Search> searches, int k, Execution run) {
        this.searches = searches;
        this.k = k;
        this.holdings = run.holdings();
        holdings.add(release);
    }

    @Override
    public boolean appendNext(ValueVector[] columns, int limit) {
        if (rankings.size() < searches.size()) {
            List<Hit> ranking = searches.get(rankings.size()).step();
            if (ranking == null) {
                return true;
            }
            rankings.add(ranking);
            if (rankings.size() < searches.size()) {
                return true;
            }
            hits = rankings.size() == 1 ? ranking : fused();
        }
        for (int until = Math.min(hits.size(), next + limit); next < until; next++) {
            Hit hit = hits.get(next);
            columns[0].appendBits(Layout.VERTICES, hit.vertex());
            columns[1].append(hit.score());
            for (int i = 0; i < ownScores.size(); i++) {
                columns[2 + i].append(ownScores.get(i).get(hit.vertex()));
            }
        }
        if (next == hits.size()) {
            close();
        }
        return next < hits.size();
    }

    private List<Hit> fused() {
        Map<Long, Double> sums = new HashMap<>();
        for (List<Hit> ranking : rankings) {
            Map<Long, Double> own = new HashMap<>();
            for (Hit hit : ranking) {
                own.put(hit.vertex(), hit.score());
                sums.merge(hit.vertex(), 1.0 / (RANK_OFFSET + own.size()), Double::sum);
            }
            ownScores.add(own);
        }
        return sums.entrySet().stream()
                .map(sum -> new Hit(sum.getKey(), sum.getValue()))
                .sorted(Hit.BEST_FIRST)
                .limit(k)
                .toList();
    }

    private void close() {
        holdings.remove(release);
        searches.forEach(Search::close);
    }
}
