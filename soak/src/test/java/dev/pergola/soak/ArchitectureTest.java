package dev.pergola.soak;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.pergola.query.budget.Counters;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import dev.pergola.storage.check.CheckReport;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.Vertex;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** The types of the lower modules that the API takes and gives. */
    private static final Class<?>[] IN_THE_API = {
        Vertex.class, Edge.class, GraphPath.class, ErrorCode.class, CheckReport.class, CheckReport.Finding.class,
        Limit.class, Counters.class, ImportRequest.class, ImportRequest.Builder.class, VertexFile.class, EdgeFile.class
    };

    private static JavaClasses soak;

    @BeforeAll
    static void readClasses() {
        soak = ArchConfiguration.withThreadLocalScope(configuration -> {
            configuration.setResolveMissingDependenciesFromClassPath(false);
            return new ClassFileImporter()
                    .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                    .importPackages("dev.pergola.soak");
        });
    }

    @Test
    void journeysSoakAndGatesUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAnyPackage("..soak.journey..", "..soak.endurance..", "..soak.gate..")
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("dev.pergola.storage..", "dev.pergola.query..", "dev.pergola.actors..")
                                .and(not(belongToAnyOf(IN_THE_API))))
                .check(soak);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.pergola.(**)").should().beFreeOfCycles().check(soak);
    }
}
