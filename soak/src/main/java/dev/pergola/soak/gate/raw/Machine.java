package dev.pergola.soak.gate.raw;

import com.sun.management.OperatingSystemMXBean;
import dev.pergola.soak.child.ChildJvm;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where a run took place. The models of the processor and the disks are known only on Linux. */
public record Machine(
        String system,
        String processor,
        int processors,
        long memoryBytes,
        List<String> disks,
        String java,
        List<String> collectors,
        String engine) {
    public static Machine thisOne() throws IOException {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        return new Machine(
                system.getName() + " " + system.getVersion() + " " + system.getArch(),
                processorModel(),
                system.getAvailableProcessors(),
                system.getTotalMemorySize(),
                diskModels(),
                System.getProperty("java.vm.name") + " " + Runtime.version(),
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .map(GarbageCollectorMXBean::getName)
                        .toList(),
                ChildJvm.engine());
    }

    private static String processorModel() throws IOException {
        Path info = Path.of("/proc/cpuinfo");
        List<String> lines = Files.exists(info) ? Files.readAllLines(info) : List.of();
        return lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse("unknown");
    }

    private static List<String> diskModels() throws IOException {
        Path devices = Path.of("/sys/block");
        List<String> models = new ArrayList<>();
        if (Files.isDirectory(devices)) {
            try (Stream<Path> all = Files.list(devices)) {
                for (Path model :
                        all.sorted().map(disk -> disk.resolve("device/model")).toList()) {
                    if (Files.isReadable(model)) {
                        models.add(Files.readString(model).strip());
                    }
                }
            }
        }
        return models;
    }
}
