package connectlint.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.connect.cli.ConnectStandalone;

/**
 * Usage: Cluster BROKER.properties WORKER.properties [FORMAT-OPTION...]
 *
 * <p>Runs a broker and a worker in one JVM, until standard input closes. So neither outlives a test that is killed.
 */
public final class Cluster {
    public static void main(String[] args) throws IOException {
        new Thread(() -> runBroker(args), "broker").start();
        new Thread(() -> ConnectStandalone.main(new String[] {args[1]}), "worker").start();
        System.in.transferTo(OutputStream.nullOutputStream());
        Runtime.getRuntime().halt(0);
    }

    private static void runBroker(String[] args) {
        var format = new ArrayList<>(List.of("format", "--config", args[0], "--cluster-id=" + Uuid.randomUuid()));
        format.addAll(List.of(args).subList(2, args.length));
        try {
            kafka.tools.StorageTool.execute(format.toArray(String[]::new), System.out);
        } catch (RuntimeException e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
        kafka.Kafka.main(new String[] {args[0]});
    }
}
