package connectlint.catalog;

import io.debezium.config.Configuration;
import io.debezium.config.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef.Type;

/** Debezium's ConfigDefs hold no constraints. It validates through its own Fields, and reads more than it validates. */
final class DebeziumFields {
    private DebeziumFields() {}

    static void addValidated(Iterable<?> fields, Map<String, Map<String, Object>> keys) {
        for (Object field : fields) {
            add((Field) field, validated((Field) field), keys);
        }
    }

    /** Adds a class's Field constants. Those that a transform's ConfigDef already lists gain their constraints. */
    static void addConstants(Class<?> owner, Map<String, Map<String, Object>> keys) throws IllegalAccessException {
        if (owner == null) {
            return;
        }
        boolean transform = owner.getName().contains(".transforms.");
        for (java.lang.reflect.Field constant : owner.getDeclaredFields()) {
            if (constant.getType() == Field.class && Modifier.isStatic(constant.getModifiers()) && constant.trySetAccessible()) {
                Field field = (Field) constant.get(null);
                if (transform && keys.containsKey(field.name())) {
                    add(field, validated(field), keys);
                } else if (!keys.containsKey(field.name())) {
                    add(field, Constraints.key(field.type() == Type.PASSWORD ? Type.PASSWORD : Type.STRING, field.defaultValueAsString()), keys);
                }
            }
        }
        addConstants(owner.getSuperclass(), keys);
    }

    private static void add(Field field, Map<String, Object> key, Map<String, Map<String, Object>> keys) {
        keys.put(field.name(), key);
        for (String alias : aliases(field)) {
            keys.putIfAbsent(alias, Map.of("replacedBy", field.name()));
        }
    }

    private static Iterable<String> aliases(Field field) {
        try {
            return field.deprecatedAliases() == null ? List.of() : field.deprecatedAliases();
        } catch (NoSuchMethodError beforeAliases) {
            return List.of();
        }
    }

    private static Map<String, Object> validated(Field field) {
        Map<String, Object> key = Constraints.key(field.type(), field.defaultValueAsString());
        if (!accepts(field, Map.of())) {
            key.put("required", true);
        }
        List<String> choices = new ArrayList<>();
        if (field.recommender() != null) {
            field.recommender().validValues(field, Configuration.empty()).forEach(value -> choices.add(value.toString()));
        }
        key.putAll(Constraints.probe(field.type(), choices, value -> accepts(field, Map.of(field.name(), value))));
        return key;
    }

    private static boolean accepts(Field field, Map<String, String> config) {
        List<String> problems = new ArrayList<>();
        try {
            field.validate(Configuration.from(config), (ignored, value, problem) -> problems.add(problem));
        } catch (RuntimeException e) {
            return false;
        }
        return problems.isEmpty();
    }
}
