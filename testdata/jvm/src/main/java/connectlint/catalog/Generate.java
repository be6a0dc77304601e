package connectlint.catalog;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Writes the catalog's files for the plugins whose jars are public. Arguments: this Maven project's folder, the output folder. */
public final class Generate {
    private static final ObjectMapper JSON = new ObjectMapper().enable(JsonParser.Feature.ALLOW_COMMENTS);
    private static final List<String> DIRECTIVES = List.of("from", "helpers", "omit", "keys");

    private final JsonNode notes;
    private final List<Release> releases;
    private final Map<String, DataFile> files = new LinkedHashMap<>();

    private Generate(JsonNode notes, List<Release> releases) {
        this.notes = notes;
        this.releases = releases;
        notes.get("files").fieldNames().forEachRemaining(path -> files.put(path, new DataFile()));
    }

    public static void main(String[] args) throws Exception {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off"); // Validators log each value that they refuse.
        Path project = Path.of(args[0]);
        Path jars = project.resolve("target/releases");
        List<Release> all = Release.read(project.resolve("catalog/releases.txt"));
        Release.download(all, jars);
        for (String product : all.stream().map(Release::product).filter(name -> !name.equals("library")).distinct().toList()) {
            Generate generator = new Generate(JSON.readTree(project.resolve("catalog/" + product + ".jsonc").toFile()), of(product, all));
            generator.read(jars, of("library", all));
            generator.write(Path.of(args[1]));
        }
    }

    private static List<Release> of(String product, List<Release> all) {
        return all.stream().filter(release -> release.product().equals(product)).toList();
    }

    @SuppressWarnings("unchecked")
    private void read(Path jars, List<Release> libraries) throws Exception {
        for (int i = 0; i < releases.size(); i++) {
            Release release = releases.get(i);
            String next = releases.get(Math.min(i + 1, releases.size() - 1)).version();
            try (URLClassLoader loader = release.loader(jars, libraries)) {
                Thread.currentThread().setContextClassLoader(loader);
                var reader = (BiFunction<List<String>, List<String>, ?>) loader.loadClass(KeyReader.class.getName()).getConstructor().newInstance();
                files.forEach((path, file) -> {
                    Object keys = readPlugin(reader, path, release);
                    if (keys != null) {
                        file.history.snapshots.add(new History.Snapshot(release.version(), next, JSON.valueToTree(keys)));
                    }
                });
            }
        }
    }

    private Object readPlugin(BiFunction<List<String>, List<String>, ?> reader, String path, Release release) {
        JsonNode note = notes.get("files").get(path);
        if (path.startsWith("shared/") && !note.has("from")) {
            return null;
        }
        String plugin = path.split("/")[1] + (note.has("variants") ? "$Value" : "");
        try {
            return reader.apply(note.has("from") ? strings(note.get("from")) : List.of(plugin), strings(note.path("helpers")));
        } catch (RuntimeException | LinkageError e) {
            throw new IllegalStateException("reading " + path + " in " + release.version(), e);
        }
    }

    private static List<String> strings(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    private void write(Path output) throws Exception {
        files.forEach(this::describe);
        for (Map.Entry<String, DataFile> entry : files.entrySet()) {
            String name = entry.getKey().split("/")[1];
            entry.getValue().takeCommonKeys(files.values().stream()
                .filter(member -> strings(member.head.path("include")).contains(name)).toList());
        }
        for (Map.Entry<String, DataFile> entry : files.entrySet()) {
            Path path = output.resolve(entry.getKey() + ".json");
            Files.createDirectories(path.getParent());
            Files.writeString(path, entry.getValue().render());
        }
    }

    private void describe(String path, DataFile file) {
        ObjectNode note = (ObjectNode) notes.get("files").get(path);
        String kind = path.split("/")[0];
        if (!kind.equals("shared")) {
            file.head.put("class", path.split("/")[1]).put("kind", kind);
            String first = file.history.snapshots.get(0).version();
            // Some releases lack a connector's jar, so only the notes can date one.
            if (!kind.equals("connector") && !first.equals(releases.get(0).version())) {
                file.head.put("since", first);
            }
        }
        file.head.put("product", releases.get(0).product()).put("knownFrom", "class");
        file.head.setAll(note.deepCopy().remove(DIRECTIVES));
        file.keys.putAll(file.history.keys());
        file.keys.keySet().removeIf(name -> name.matches(note.path("omit").asText()));
        file.correct(notes.path("everywhere"), false);
        file.correct(note.path("keys"), true);
    }
}
