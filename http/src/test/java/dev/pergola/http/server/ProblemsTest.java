package dev.pergola.http.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.PergolaException;
import dev.pergola.http.wire.Problem;
import dev.pergola.query.format.Json;
import dev.pergola.storage.error.ErrorCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemsTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aClientIsInvitedToRetryOnlyWhatChangedNothing(boolean retryable) {
        Problem problem = Problems.of(new PergolaException(ErrorCode.OVERLOADED, "Too many wait.", retryable));

        assertThat(Problems.response(problem).getHeader("Retry-After").isPresent())
                .isEqualTo(retryable);
        assertThat(Problem.read(Json.bytes(problem::writeTo)).toException().retryable())
                .isEqualTo(retryable);
    }
}
