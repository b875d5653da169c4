package dev.pergola.query.mapping;

import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Makes one cursor over elements from cursors over the rows of their tables. */
final class ElementCursors {
    private ElementCursors() {}

    static IdCursor ofRows(IdCursor rows, Elements table, ElementKind kind) {
        if (kind == ElementKind.VERTEX && table.idsAreRows()) {
            return rows;
        }
        Layout layout = kind == ElementKind.VERTEX ? Layout.VERTICES : Layout.INTEGERS;
        ValueVector found = new ValueVector();
        return (into, limit) -> {
            found.clear();
            boolean more = rows.appendNext(found, limit);
            for (int i = 0; i < found.size(); i++) {
                into.appendBits(layout, table.idOf(found.bits()[i]));
            }
            return more;
        };
    }

    static IdCursor inTurn(List<IdCursor> cursors) {
        Deque<IdCursor> left = new ArrayDeque<>(cursors);
        return (into, limit) -> {
            if (!left.isEmpty() && !left.getFirst().appendNext(into, limit)) {
                left.removeFirst();
            }
            return !left.isEmpty();
        };
    }

    /** Each cursor gives vertices in order of ID, and so does this one. */
    static IdCursor merged(List<IdCursor> cursors) {
        if (cursors.size() == 1) {
            return cursors.get(0);
        }
        List<Feed> feeds = new ArrayList<>(cursors.stream().map(Feed::new).toList());
        return (into, limit) -> {
            feeds.forEach(feed -> feed.refill(limit));
            feeds.removeIf(Feed::isSpent);
            for (int room = limit; room > 0 && !feeds.isEmpty(); room--) {
                Feed least = feeds.get(0);
                for (Feed feed : feeds) {
                    if (feed.isEmpty()) {
                        // Its next vertex, which may be the least, is not known yet.
                        return true;
                    }
                    least = feed.head() < least.head() ? feed : least;
                }
                into.appendBits(Layout.VERTICES, least.head());
                least.position++;
            }
            return !feeds.isEmpty();
        };
    }

    private static final class Feed {
        private final IdCursor cursor;
        private final ValueVector ids = new ValueVector();
        private int position;
        private boolean more = true;

        Feed(IdCursor cursor) {
            this.cursor = cursor;
        }

        void refill(int limit) {
            if (isEmpty() && more) {
                ids.clear();
                position = 0;
                more = cursor.appendNext(ids, limit);
            }
        }

        boolean isEmpty() {
            return position == ids.size();
        }

        boolean isSpent() {
            return isEmpty() && !more;
        }

        long head() {
            return ids.bits()[position];
        }
    }
}
