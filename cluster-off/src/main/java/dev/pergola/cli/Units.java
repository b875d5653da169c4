package dev.pergola.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.pergola.query.budget.Budget;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converters for amounts in options. Each gives 1 or more, and takes {@code none} for no limit. */
final class Units {
    private static final String KEY = "amount";

    private Units() {}

    abstract static class Amount implements ITypeConverter<Long> {
        private final String expected;

        Amount(String expected) {
            this.expected = expected;
        }

        abstract long parse(String text);

        @Override
        public Long convert(String text) {
            TypeConversionException refusal = new TypeConversionException("'" + text + "' is not " + expected + ".");
            try {
                long amount = text.equals("none") ? Budget.UNLIMITED : parse(text);
                if (amount < 1) {
                    throw refusal;
                }
                return amount;
            } catch (ConfigException | IllegalArgumentException | ArithmeticException e) {
                throw refusal;
            }
        }
    }

    static final class Millis extends Amount {
        Millis() {
            super("a time of 1 ms or more with its unit, such as 500ms, 30s or 5m");
        }

        @Override
        long parse(String text) {
            // Without a unit the library would take 30 for milliseconds.
            Duration time = text.matches(".*[a-z]") ? config(text).getDuration(KEY) : Duration.ZERO;
            return time.toMillis();
        }
    }

    static final class Bytes extends Amount {
        Bytes() {
            super("a size such as 4096, 512M or 2GiB");
        }

        @Override
        long parse(String text) {
            return config(text).getBytes(KEY);
        }
    }

    static final class Count extends Amount {
        Count() {
            super("a whole number of 1 or more");
        }

        @Override
        long parse(String text) {
            return Long.parseLong(text);
        }
    }

    private static Config config(String text) {
        return ConfigFactory.parseMap(Map.of(KEY, text));
    }
}
