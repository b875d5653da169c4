package dev.pergola.cases;

import dev.pergola.Settings;
import dev.pergola.storage.model.PageGeometry;

/** The cache sizes and page sizes under which every query must give the same answer. */
public enum StorageSetup {
    AMPLE_CACHE(64 << 20, PageGeometry.DEFAULT),
    NO_CACHE(0, PageGeometry.DEFAULT),
    TINY_PAGES(64 << 20, PageGeometry.TINY),
    /** Room for a few pages, so that they are evicted while a query runs. */
    TINY_PAGES_TINY_CACHE(8 << 10, PageGeometry.TINY);

    private final long cacheBytes;

    @SuppressWarnings("ImmutableEnumChecker") // A record of three ints.
    private final PageGeometry geometry;

    StorageSetup(long cacheBytes, PageGeometry geometry) {
        this.cacheBytes = cacheBytes;
        this.geometry = geometry;
    }

    public Settings settings() {
        return Settings.DEFAULT.withCacheBytes(cacheBytes).withPageGeometry(geometry);
    }
}
