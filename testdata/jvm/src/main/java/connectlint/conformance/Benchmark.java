package connectlint.conformance;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.connector.ConnectRecord;

/**
 * Usage: Benchmark PROPERTIES VALUES ROUNDS. Sends each line of VALUES through a sink's pipeline and
 * prints the first result. Then, unless ROUNDS is 0, it warms up and prints the least CPU time that
 * ROUNDS passes take, in nanoseconds.
 */
public final class Benchmark {
    private static final int WARM_UPS = 6;
    private static final int TRIALS = 3;
    private static ConnectRecord<?> last;

    private Benchmark() {}

    public static void main(String[] args) throws Exception {
        var task = new Task(Utils.propsToStringMap(Utils.loadProps(args[0])));
        task.start();
        var messages = Files.readAllLines(Path.of(args[1])).stream().map(line -> new ConsumerRecord<>("shop.orders", 0, 0, (byte[]) null, Utils.utf8(line))).toList();
        last = task.transform(task.read(messages.get(0)));
        System.out.println(last.topic() + " " + last.value());
        int rounds = Integer.parseInt(args[2]);
        if (rounds > 0) {
            cpuTime(task, messages, rounds * WARM_UPS);
            long least = Long.MAX_VALUE;
            for (int trial = 0; trial < TRIALS; trial++) {
                least = Math.min(least, cpuTime(task, messages, rounds));
            }
            System.out.println(least);
        }
    }

    private static long cpuTime(Task task, List<ConsumerRecord<byte[], byte[]>> messages, int rounds) {
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long start = system.getProcessCpuTime();
        for (int round = 0; round < rounds; round++) {
            for (var message : messages) {
                last = task.transform(task.read(message));
            }
        }
        return system.getProcessCpuTime() - start;
    }
}
