package dev.pergola.soak.child;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads how long a run lasts. */
public final class DurationText implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        TypeConversionException refusal = new TypeConversionException(
                "'" + text + "' is not a time of a second or more with its unit, such as 30s, 10m or 7d.");
        try {
            Duration time = ConfigFactory.parseMap(Map.of("time", text)).getDuration("time");
            if (time.toSeconds() < 1 || !text.matches(".*[a-z]")) {
                throw refusal;
            }
            return time;
        } catch (ConfigException e) {
            throw refusal;
        }
    }
}
