package connectlint.catalog;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.kafka.common.config.ConfigDef.Type;

/** Finds what a key's validator enforces by trying values on it. */
final class Constraints {
    private Constraints() {}

    static Map<String, Object> key(Type type, String defaultValue) {
        Map<String, Object> key = new LinkedHashMap<>();
        if (type != Type.STRING) {
            key.put("type", type.name().toLowerCase(Locale.ROOT));
        }
        if (defaultValue != null && !defaultValue.isEmpty()) {
            key.put("default", defaultValue);
        }
        return key;
    }

    /** The choices are only candidates: they are recorded if the validator refuses other values. */
    static Map<String, Object> probe(Type type, Collection<String> choices, Predicate<String> accepts) {
        return switch (type) {
            case SHORT, INT, LONG, DOUBLE -> range(type, accepts);
            case STRING, LIST -> !accepts.test("nonesuch") && choices.stream().anyMatch(accepts)
                ? choice(choices, accepts) : text(type, accepts);
            default -> Map.of();
        };
    }

    private static Map<String, Object> range(Type type, Predicate<String> accepts) {
        Map<String, Object> found = new LinkedHashMap<>();
        if (!accepts.test("-1") && accepts.test("1")) {
            found.put("min", accepts.test("0") ? 0L : 1L);
        }
        // Debezium gives some longs the validator of an int.
        long largestInt = Integer.MAX_VALUE;
        if (type == Type.LONG && accepts.test(Long.toString(largestInt)) && !accepts.test(Long.toString(largestInt + 1))) {
            found.put("max", largestInt);
        }
        return found;
    }

    private static Map<String, Object> choice(Collection<String> choices, Predicate<String> accepts) {
        TreeSet<String> values = new TreeSet<>(choices);
        boolean ignoreCase = values.stream().filter(accepts)
            .anyMatch(value -> accepts.test(value.toUpperCase(Locale.ROOT)) && accepts.test(value.toLowerCase(Locale.ROOT))
                && value.chars().anyMatch(Character::isLetter));
        if (accepts.test("")) {
            values.add("");
        }
        return ignoreCase ? Map.of("values", List.copyOf(values), "ignoreCase", true) : Map.of("values", List.copyOf(values));
    }

    private static Map<String, Object> text(Type type, Predicate<String> accepts) {
        Map<String, Object> found = new LinkedHashMap<>();
        if (!accepts.test("a")) {
            return found; // It has a syntax of its own, or depends on another key.
        }
        if (!accepts.test("")) {
            found.put("nonEmpty", true);
        }
        if (type == Type.LIST && accepts.test("a,b") && !accepts.test("a,a")) {
            found.put("distinct", true);
        }
        if (accepts.test("(a)") && !accepts.test("(a")) {
            found.put("regex", true);
        }
        return found;
    }
}
