package dev.pergola.storage.model;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NamedPropertiesTest {
    @Test
    void isAnOrderedImmutableMapWithExactKeys() {
        Map<String, Object> named = new NamedProperties(
                NameTable.EMPTY.with(List.of("name", "unused", "age")),
                PropertyMap.of(new int[] {2, 0}, new Object[] {41L, "Ann"}));
        Map<String, Object> plain = Map.of("age", 41L, "name", "Ann");

        assertThat(named).containsExactly(entry("name", "Ann"), entry("age", 41L));
        assertThat(named).isEqualTo(plain).hasSameHashCodeAs(plain).doesNotContainKeys("unused", "Name", "other", null);
        assertThat(plain).isEqualTo(named);
        assertThatThrownBy(() -> named.put("age", 42L)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> named.remove("age")).isInstanceOf(UnsupportedOperationException.class);
    }
}
