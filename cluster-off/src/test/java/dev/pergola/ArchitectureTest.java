package dev.pergola;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each may depend only on those before it. */
    private static final List<String> LAYERS = List.of(
            "dev.pergola.storage..",
            "dev.pergola.query..",
            "dev.pergola.actors..",
            "dev.pergola",
            "dev.pergola.http..",
            "dev.pergola.cli..");

    private static JavaClasses product;

    @BeforeAll
    static void readClasses() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        product = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("dev.pergola");
    }

    @Test
    void eachLayerDependsOnlyOnThoseBeneathIt() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            noClasses()
                    .that()
                    .resideInAPackage(LAYERS.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.subList(layer + 1, LAYERS.size()).toArray(String[]::new))
                    .check(product);
        }
    }

    @Test
    void everyClassBelongsToALayer() {
        noClasses()
                .should()
                .resideOutsideOfPackages(LAYERS.toArray(String[]::new))
                .check(product);
    }

    @Test
    void interfacesReachTheActorsOnlyThroughThePublicApi() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.pergola.http..", "dev.pergola.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.pergola.actors..")
                .check(product);
    }

    @Test
    void storageAndQueryDoNotKnowPekko() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.pergola.storage..", "dev.pergola.query..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.pekko..", "scala..")
                .check(product);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(product);
    }
}
