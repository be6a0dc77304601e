package connectlint.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A plugin's keys in each release that has it, oldest first, and the lifetimes that follow from them. */
final class History {
    /** {@code next} is the product's following release, which may be missing from this history. */
    record Snapshot(String version, String next, JsonNode keys) {}

    final List<Snapshot> snapshots = new ArrayList<>();

    Map<String, ObjectNode> keys() {
        Map<String, ObjectNode> keys = new TreeMap<>();
        snapshots.forEach(snapshot -> snapshot.keys.fieldNames().forEachRemaining(name -> keys.computeIfAbsent(name, this::key)));
        return keys;
    }

    /** Constraints are those of the newest release that has the key. */
    private ObjectNode key(String name) {
        List<Snapshot> having = snapshots.stream().filter(snapshot -> snapshot.keys.has(name)).toList();
        ObjectNode key = having.get(having.size() - 1).keys.get(name).deepCopy();
        key.setAll(lifetime(snapshots, snapshot -> snapshot.keys.has(name)));
        if (key.has("removed")) {
            key.remove("required");
        }
        for (String flag : List.of("required", "distinct")) {
            for (Snapshot snapshot : having) {
                if (key.has(flag) && !snapshot.keys.get(name).has(flag)) {
                    key.put(flag + "Since", snapshot.next);
                }
            }
        }
        if (key.has("values")) {
            addValues(key, name, having.stream().filter(snapshot -> snapshot.keys.get(name).has("values")).toList());
        }
        for (int i = 1; i < having.size(); i++) {
            String before = having.get(i - 1).keys.get(name).path("default").asText();
            if (!before.equals(having.get(i).keys.get(name).path("default").asText())) {
                key.withArray("formerDefaults").addObject().put("before", having.get(i).version).put("value", before);
            }
        }
        return key;
    }

    private static void addValues(ObjectNode key, String name, List<Snapshot> enforcing) {
        Set<String> values = key.has("ignoreCase") ? new TreeSet<>(String.CASE_INSENSITIVE_ORDER) : new TreeSet<>();
        key.get("values").forEach(value -> values.add(value.asText()));
        enforcing.forEach(snapshot -> snapshot.keys.get(name).get("values").forEach(value -> values.add(value.asText())));
        key.remove("values");
        for (String value : values) {
            key.withArray("values").add(value);
            ObjectNode lifetime = lifetime(enforcing, snapshot -> contains(snapshot.keys.get(name).get("values"), value));
            if (!lifetime.isEmpty()) {
                key.withObjectProperty("valueLifetimes").set(value, lifetime);
            }
        }
    }

    private static boolean contains(JsonNode values, String value) {
        return values.valueStream().anyMatch(other -> other.asText().equalsIgnoreCase(value));
    }

    /** Releases that were not seen count as having it, so that a gap causes no finding. */
    private static ObjectNode lifetime(List<Snapshot> snapshots, Predicate<Snapshot> has) {
        List<Boolean> present = snapshots.stream().map(has::test).toList();
        int first = present.indexOf(true);
        int last = present.lastIndexOf(true);
        ObjectNode lifetime = JsonNodeFactory.instance.objectNode();
        if (first > 0) {
            lifetime.put("since", snapshots.get(first - 1).next);
        }
        if (last + 1 < snapshots.size()) {
            lifetime.put("removed", snapshots.get(last + 1).version);
        }
        return lifetime;
    }
}
