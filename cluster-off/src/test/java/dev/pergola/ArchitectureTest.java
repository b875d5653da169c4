package dev.pergola;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final DescribedPredicate<JavaClass> STORAGE = resideInAPackage("dev.pergola.storage..");
    private static final DescribedPredicate<JavaClass> QUERY = resideInAPackage("dev.pergola.query..");
    private static final DescribedPredicate<JavaClass> HTTP = resideInAPackage("dev.pergola.http..");
    private static final DescribedPredicate<JavaClass> DISTRIBUTION =
            resideInAnyPackage("dev.pergola.cli..", "dev.pergola.jdbc..");
    private static final DescribedPredicate<JavaClass> ACTORS =
            resideInAPackage("dev.pergola..").and(not(STORAGE.or(QUERY).or(HTTP).or(DISTRIBUTION)));

    /** Each may depend only on those before it. */
    private static final List<DescribedPredicate<JavaClass>> MODULES =
            List.of(STORAGE, QUERY, ACTORS, HTTP, DISTRIBUTION);

    private static JavaClasses product;

    @BeforeAll
    static void readClasses() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        product = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("dev.pergola");
    }

    @Test
    void eachModuleDependsOnlyOnThoseBeforeIt() {
        for (int module = 0; module < MODULES.size() - 1; module++) {
            noClasses()
                    .that(MODULES.get(module))
                    .should()
                    .dependOnClassesThat(DescribedPredicate.or(MODULES.subList(module + 1, MODULES.size())))
                    .check(product);
        }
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
