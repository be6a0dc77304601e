package connectlint.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;

/** Makes random schemas, and changes them as people do. */
final class Schemas {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final List<String> PRIMITIVES =
            List.of("null", "boolean", "int", "long", "float", "double", "bytes", "string");

    private final Random random;
    private final List<String> finished = new ArrayList<>();
    private int names;

    Schemas(Random random) {
        this.random = random;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    JsonNode record(int depth) {
        var node = named("record");
        var fields = node.putArray("fields");
        for (int i = random.nextInt(4); i >= 0; i--) {
            fields.add(field(depth + 1));
        }
        if (random.nextInt(10) == 0) {
            fields.addObject().put("name", "next").putArray("type").add("null").add(node.get("name"));
        }
        finished.add(node.get("name").asText());
        return node;
    }

    private ObjectNode named(String type) {
        return JSON.objectNode().put("type", type).put("name", "a.T" + names++);
    }

    private ObjectNode field(int depth) {
        var type = type(depth);
        ObjectNode field = JSON.objectNode().put("name", "f" + names++).set("type", type);
        var value = defaultOf(type);
        return value == null || random.nextInt(3) == 0 ? field : field.set("default", value);
    }

    private static String kind(JsonNode type) {
        return type.isArray() ? "union" : type.isTextual() ? type.asText() : type.get("type").asText();
    }

    private JsonNode defaultOf(JsonNode type) {
        return switch (kind(type)) {
            case "union" -> defaultOf(type.get(0));
            case "null" -> JSON.nullNode();
            case "boolean" -> JSON.booleanNode(true);
            case "int", "long" -> JSON.numberNode(random.nextInt(200) - 100);
            case "float", "double" -> JSON.numberNode(random.nextInt(200) / 10.0);
            case "bytes", "string" -> JSON.textNode("dé");
            case "fixed" -> JSON.textNode("ÿ".repeat(type.get("size").asInt()));
            case "enum" -> type.get("symbols").get(0);
            case "array" -> defaultOf(type.get("items")) == null ? JSON.arrayNode() : JSON.arrayNode().add(defaultOf(type.get("items")));
            case "map" -> JSON.objectNode();
            default -> null;
        };
    }

    private JsonNode type(int depth) {
        return switch (random.nextInt(depth > 2 ? 10 : 17)) {
            case 7 -> named("enum").set("symbols", JSON.arrayNode().add("A").add("B").add("C"));
            case 8 -> named("fixed").put("size", random.nextInt(4));
            case 9 -> JSON.objectNode().put("type", "int").put("logicalType", "date");
            case 10 -> JSON.objectNode().put("type", "array").set("items", type(depth + 1));
            case 11 -> JSON.objectNode().put("type", "map").set("values", type(depth + 1));
            case 12, 13 -> union(depth);
            case 14, 15 -> record(depth);
            case 16 -> JSON.textNode(finished.isEmpty() ? "string" : pick(finished));
            default -> JSON.textNode(pick(PRIMITIVES));
        };
    }

    private JsonNode union(int depth) {
        var branches = JSON.arrayNode();
        var seen = new HashSet<String>();
        for (int i = random.nextInt(3); i >= 0 || branches.isEmpty(); i--) {
            var type = type(depth + 1);
            if (!type.isArray() && seen.add(type.has("name") ? type.get("name").asText() : kind(type))) {
                branches.add(type);
            }
        }
        return seen.contains("null") || random.nextBoolean() ? branches : branches.insert(0, "null");
    }

    /** Returns a changed copy, which may not be a valid schema. */
    JsonNode evolve(JsonNode type) {
        if (type.isArray()) {
            var branches = JSON.arrayNode();
            type.forEach(branch -> branches.insert(random.nextInt(branches.size() + 1), evolve(branch)));
            return random.nextInt(8) == 0 ? branches.get(0) : branches;
        }
        var changed = type.isTextual() ? widen(type) : evolveObject(type.deepCopy());
        return random.nextInt(10) == 0 ? JSON.arrayNode().add("null").add(changed) : changed;
    }

    private JsonNode widen(JsonNode type) {
        var wider = switch (type.asText()) {
            case "int", "long", "float" -> List.of("long", "float", "double");
            case "bytes", "string" -> List.of("bytes", "string");
            default -> List.of(type.asText());
        };
        int roll = random.nextInt(30);
        return roll > 10 ? type : JSON.textNode(pick(roll == 0 ? PRIMITIVES : wider));
    }

    private JsonNode evolveObject(ObjectNode node) {
        if (node.has("name") && random.nextInt(8) == 0) {
            var old = node.get("name").asText();
            node.put("name", random.nextBoolean() ? old + "x" : "b" + old);
            if (random.nextBoolean()) {
                node.putArray("aliases").add(old);
            }
        }
        switch (kind(node)) {
            case "array" -> node.set("items", evolve(node.get("items")));
            case "map" -> node.set("values", evolve(node.get("values")));
            case "record" -> node.set("fields", evolveFields(node.get("fields")));
            case "fixed" -> node.put("size", node.get("size").asInt() + (random.nextInt(10) == 0 ? 1 : 0));
            case "enum" -> {
                node.putArray("symbols").add("C").add("A").add(random.nextBoolean() ? "B" : "D");
                if (random.nextBoolean()) {
                    node.put("default", "C");
                }
            }
            default -> { }
        }
        return node;
    }

    private ArrayNode evolveFields(JsonNode old) {
        var fields = JSON.arrayNode();
        for (var field : old) {
            var changed = JSON.objectNode().put("name", field.get("name").asText());
            changed.set("type", evolve(field.get("type")));
            if (random.nextInt(10) == 0) {
                changed.put("name", "f" + names++).putArray("aliases").add(field.get("name"));
            }
            if (random.nextInt(8) > 0) {
                fields.insert(random.nextInt(4) == 0 ? 0 : fields.size(), changed);
            }
        }
        return random.nextInt(3) == 0 ? fields.add(field(2)) : fields;
    }
}
