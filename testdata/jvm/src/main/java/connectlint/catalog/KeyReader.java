package connectlint.catalog;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;

/**
 * Reads a plugin's keys in one release. It runs in that release's class loader, so it trades only in JDK types.
 * It returns null if the release lacks the first source.
 */
public final class KeyReader implements BiFunction<List<String>, List<String>, Map<String, Map<String, Object>>> {
    private static final Pattern CHOICES = Pattern.compile("\\[([\\w\\-, ]+)]");
    private static final Pattern RANGE = Pattern.compile("\\[(?:(-?[\\d.]+),)?\\.\\.\\.(?:,(-?[\\d.]+))?]");

    /**
     * @param sources plugin classes, or "Class#member" for a static ConfigDef or Debezium Field.Set; a|b names alternatives
     * @param helpers classes whose Debezium Field constants are read, but not validated on submit
     */
    @Override
    public Map<String, Map<String, Object>> apply(List<String> sources, List<String> helpers) {
        Map<String, Map<String, Object>> keys = new TreeMap<>();
        if (find(sources.get(0).split("#")[0]) == null) {
            return null;
        }
        try {
            for (String source : sources) {
                Object definition = definition(source.split("#"));
                if (definition instanceof ConfigDef def) {
                    def.configKeys().forEach((name, key) -> keys.putIfAbsent(name, describe(key)));
                } else if (definition != null) {
                    DebeziumFields.addValidated((Iterable<?>) definition, keys);
                }
            }
            for (String helper : helpers) {
                DebeziumFields.addConstants(find(helper), keys);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return keys;
    }

    private static Class<?> find(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    private static Object definition(String[] source) throws ReflectiveOperationException {
        Class<?> owner = find(source[0]);
        if (source.length == 1) {
            return owner.getMethod("config").invoke(owner.getConstructor().newInstance());
        }
        for (Field field : owner.getDeclaredFields()) {
            if (field.getName().matches(source[1]) && field.trySetAccessible()) {
                return field.get(null);
            }
        }
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().matches(source[1]) && Modifier.isStatic(method.getModifiers())
                && !List.of(method.getParameterTypes()).contains(ConfigDef.class) && method.trySetAccessible()) {
                // DistributedConfig.config takes Crypto.SYSTEM.
                return method.getParameterCount() == 0 ? method.invoke(null)
                    : method.invoke(null, method.getParameterTypes()[0].getField("SYSTEM").get(null));
            }
        }
        throw new NoSuchFieldException(String.join("#", source));
    }

    private static Map<String, Object> describe(ConfigKey key) {
        boolean printable = key.hasDefault() && key.type != ConfigDef.Type.PASSWORD;
        Map<String, Object> found = Constraints.key(key.type, printable ? ConfigDef.convertToString(key.defaultValue, key.type) : null);
        if (!key.hasDefault()) {
            found.put("required", true);
        }
        if (key.validator == null) {
            return found;
        }
        Matcher range = RANGE.matcher(key.validator.toString());
        if (!range.matches()) {
            found.putAll(Constraints.probe(key.type, choices(key), value -> accepts(key, value)));
            return found;
        }
        putBound(found, "min", range.group(1));
        putBound(found, "max", range.group(2));
        return found;
    }

    private static void putBound(Map<String, Object> key, String name, String bound) {
        if (bound != null) {
            key.put(name, bound.contains(".") ? (Object) Double.valueOf(bound) : Long.valueOf(bound));
        }
    }

    private static List<String> choices(ConfigKey key) {
        List<String> choices = new ArrayList<>();
        Matcher listed = CHOICES.matcher(key.validator.toString());
        if (listed.find()) {
            choices.addAll(List.of(listed.group(1).split(", *")));
        }
        return choices;
    }

    private static boolean accepts(ConfigKey key, String value) {
        try {
            key.validator.ensureValid(key.name, ConfigDef.parseType(key.name, value, key.type));
            return true;
        } catch (RuntimeException e) {
            return false;
        }
    }
}
