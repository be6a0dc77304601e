package connectlint.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** One file of the catalog, while it is being put together. */
final class DataFile {
    private static final List<String> KEY_FIELDS = List.of("type", "default", "required", "requiredSince", "secret", "values",
        "ignoreCase", "min", "max", "nonEmpty", "distinct", "distinctSince", "regex", "checkedAtStart", "since", "removed",
        "replacedBy", "valueLifetimes", "formerDefaults");

    final ObjectNode head = JsonNodeFactory.instance.objectNode();
    final Map<String, ObjectNode> keys = new TreeMap<>();
    final History history = new History();

    /** Lays hand-written fields over the generated keys. Null takes a field away. */
    void correct(JsonNode corrections, boolean mayAdd) {
        for (Map.Entry<String, JsonNode> correction : corrections.properties()) {
            if (mayAdd || keys.containsKey(correction.getKey())) {
                ObjectNode key = keys.computeIfAbsent(correction.getKey(), name -> head.objectNode());
                key.setAll((ObjectNode) correction.getValue());
                key.removeNulls();
            }
        }
    }

    /** Moves here each key that all the members have. A member that describes it differently keeps its own line. */
    void takeCommonKeys(List<DataFile> members) {
        for (String name : members.stream().flatMap(member -> member.keys.keySet().stream()).distinct().toList()) {
            List<ObjectNode> forms = members.stream().map(member -> member.keys.get(name)).filter(Objects::nonNull).toList();
            ObjectNode usual = Collections.max(forms, Comparator.comparing(form -> Collections.frequency(forms, form)));
            boolean inAll = members.stream().allMatch(member -> member.keys.containsKey(name) || member.couldNotShow(usual));
            if (inAll && Collections.frequency(forms, usual) > 1) {
                keys.put(name, usual);
                members.forEach(member -> member.keys.remove(name, usual));
            }
        }
    }

    /** Tells whether the key lived only before or after the releases of this plugin that were read. */
    private boolean couldNotShow(JsonNode key) {
        List<History.Snapshot> seen = history.snapshots;
        return key.has("removed") && number(key.get("removed").asText()) <= number(seen.get(0).version())
            || key.has("since") && number(key.get("since").asText()) > number(seen.get(seen.size() - 1).version());
    }

    private static int number(String version) {
        String[] parts = version.split("\\.");
        return Integer.parseInt(parts[0]) * 1000 + Integer.parseInt(parts[1]);
    }

    /** Writes one key on each line. */
    String render() {
        List<String> fields = new ArrayList<>();
        head.properties().forEach(field -> fields.add("  \"" + field.getKey() + "\": " + field.getValue()));
        List<String> lines = new ArrayList<>();
        keys.forEach((name, key) -> {
            ObjectNode line = head.objectNode().put("name", name);
            KEY_FIELDS.stream().filter(key::has).forEach(field -> line.set(field, key.get(field)));
            lines.add("    " + line);
        });
        if (!lines.isEmpty()) {
            fields.add("  \"keys\": [\n" + String.join(",\n", lines) + "\n  ]");
        }
        return "{\n" + String.join(",\n", fields) + "\n}\n";
    }
}
