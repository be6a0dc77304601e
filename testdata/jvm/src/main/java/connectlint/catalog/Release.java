package connectlint.catalog;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One line of releases.txt: a release of a product and its jars, as group:artifact:version. */
record Release(String product, String version, List<String> artifacts) {
    static List<Release> read(Path file) throws IOException {
        return Files.readAllLines(file).stream().filter(line -> !line.startsWith("#")).map(Release::parse).toList();
    }

    private static Release parse(String line) {
        String[] words = line.split(" ");
        List<String> artifacts = Stream.of(words).skip(3)
            .map(name -> words[1] + ":" + (name.contains(":") ? name : name + ":" + words[2])).toList();
        return new Release(words[0], words[2].replaceAll("^(\\d+\\.\\d+).*", "$1"), artifacts);
    }

    /** Has Maven copy the jars that the folder lacks, a module for each release so that they load side by side. */
    static void download(List<Release> releases, Path jars) throws IOException, InterruptedException {
        StringBuilder modules = new StringBuilder();
        for (Release release : releases) {
            if (!release.artifacts.stream().allMatch(artifact -> Files.exists(jar(jars, artifact)))) {
                String name = release.product + "-" + release.version;
                writePom(jars.resolve(name), release.copyToParentFolder());
                modules.append("<module>").append(name).append("</module>");
            }
        }
        if (modules.isEmpty()) {
            return;
        }
        Path pom = writePom(jars, "<modules>" + modules + "</modules>");
        Process maven = new ProcessBuilder("mvn", "--batch-mode", "--quiet", "--fail-at-end", "--threads", "8", "--file", pom.toString(), "validate")
            .inheritIO().start();
        if (maven.waitFor() != 0) {
            throw new IOException("Maven could not fetch the jars in releases.txt");
        }
    }

    /** The jars' own dependencies are not needed to read a ConfigDef. */
    private String copyToParentFolder() {
        String items = artifacts.stream()
            .map(artifact -> "<artifactItem><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></artifactItem>"
                .formatted((Object[]) artifact.split(":")))
            .collect(Collectors.joining());
        return """
            <build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
            <executions><execution><phase>validate</phase><goals><goal>copy</goal></goals></execution></executions>
            <configuration><outputDirectory>..</outputDirectory><artifactItems>%s</artifactItems></configuration>
            </plugin></plugins></build>""".formatted(items);
    }

    private static Path writePom(Path folder, String body) throws IOException {
        return Files.writeString(Files.createDirectories(folder).resolve("pom.xml"), """
            <project><modelVersion>4.0.0</modelVersion><groupId>connectlint</groupId><artifactId>%s</artifactId>
            <version>0</version><packaging>pom</packaging>%s</project>""".formatted(folder.getFileName(), body));
    }

    private static Path jar(Path jars, String artifact) {
        String[] parts = artifact.split(":");
        return jars.resolve(parts[1] + "-" + parts[2] + ".jar");
    }

    /** Sees this release, the libraries, and this program's own class path less its copy of the product. */
    URLClassLoader loader(Path jars, List<Release> libraries) throws IOException {
        String ownCopy = product.equals("kafka") ? "(kafka|connect)[-_].*" : "debezium-(?!ddl-parser|openlineage|kafka-adapters|storage-api).*";
        Stream<Path> released = Stream.concat(Stream.of(this), libraries.stream())
            .flatMap(release -> release.artifacts.stream()).map(artifact -> jar(jars, artifact));
        Stream<Path> own = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of).filter(path -> !path.getFileName().toString().matches(ownCopy));
        List<URL> urls = new ArrayList<>();
        for (Path path : Stream.concat(released, own).toList()) {
            urls.add(path.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
