package dev.pergola.jdbc;

import dev.pergola.PergolaException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Connects to {@code jdbc:pergola:FOLDER} or {@code jdbc:pergola:http://host:port/v1/db/NAME}. {@link DriverManager} finds it by itself. */
public final class PergolaDriver implements Driver {
    static final int MAJOR_VERSION = 0;
    static final int MINOR_VERSION = 1;

    static {
        try {
            DriverManager.registerDriver(new PergolaDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        try {
            return acceptsURL(url) ? new JdbcConnection(Address.of(url, properties)).facade() : null;
        } catch (PergolaException e) {
            throw SqlErrors.of(e);
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(Address.PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        return Address.KEYS.stream()
                .map(key -> new DriverPropertyInfo(key, properties == null ? null : properties.getProperty(key)))
                .toArray(DriverPropertyInfo[]::new);
    }

    @Override
    public int getMajorVersion() {
        return MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return MINOR_VERSION;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlErrors.unsupported("java.util.logging");
    }
}
