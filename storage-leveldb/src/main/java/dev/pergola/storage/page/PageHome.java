package dev.pergola.storage.page;

import org.jspecify.annotations.Nullable;

/** Where readers find pages without asking the cache. The cache fills and empties the places. */
public interface PageHome {
    @Nullable
    Page pageAt(int place);

    void setPageAt(int place, @Nullable Page page);
}
