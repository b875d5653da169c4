package dev.pergola.soak.gate.raw;

import java.util.List;

/** What the correctness gate requires that no journey shows, and the test classes that show it. */
public enum Suite {
    EDGE_CASES(
            "Empty graphs, self-loops, parallel edges, cycles, NULL, every type and ties",
            "QueryCasesTest",
            "DifferentialTest",
            "ShapesDifferentialTest"),
    MAPPINGS(
            "Mapped graphs agree with native ones, and SELECT with H2",
            "MappingDifferentialTest",
            "SelectDifferentialTest"),
    BUDGETS("Cancellation, timeouts and budgets end a query cleanly", "RunawayTest", "CursorTest"),
    VISIBILITY("A change is visible whole or not at all", "VisibilityTest", "GraphStoreModelTest"),
    CONFLICTS(
            "Conflicts, repeated requests and unknown outcomes leave nothing half done",
            "ConflictTest",
            "WriteRacesTest",
            "RequestIdTest",
            "KeyspaceTest"),
    CHECKER("The checker finds each kind of damage that is made on purpose", "CheckAndRepairTest"),
    FORMATS(
            "Stored formats are frozen, and other versions and corrupt bytes are refused",
            "GoldenBytesTest",
            "GoldenBackupTest",
            "CodecPropertiesTest",
            "DatabaseFolderTest");

    private final String claim;
    private final String classes;

    Suite(String claim, String... classes) {
        this.claim = claim;
        this.classes = String.join(",", classes);
    }

    public String claim() {
        return claim;
    }

    /** Their simple names. */
    public List<String> classes() {
        return List.of(classes.split(",", -1));
    }
}
