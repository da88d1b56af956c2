package dev.powercut.runner.cluster;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.CannotRunException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --engine=etcd                                                       | --server is required
        --engine=etcd;--server=n {dir}                                      | must hold {port}
        --engine=etcd;--server=n {dir} {port};--nodes=10                    | --nodes
        --engine=etcd;--server=n {dir} {port};--jobs=0                      | --jobs
        --engine=etcd;--server=n {dir} {port};--cut=some                    | one,all,rolling,behind,corrupt
        --engine=etcd;--server=n {dir} {port};--cut=behind;--nodes=2        | needs at least 3 nodes
        --engine=etcd;--server=n {dir} {port} {each:{node}                  | closing brace
        --engine=etcd;--server=n {dir} {port};--set=endpoints={each:{port:x}} | has no {port:x}
        --engine=etcd;--server=n {dir} {port};--set=endpoints=fixed         | needs {port}
        """)
    void aWrongCallIsRefusedBeforeAnythingStarts(String words, String complaint) {
        ClusterCommand command = new ClusterCommand();
        assertThatThrownBy(() -> {
                    command.parse(List.of(words.split(";", -1)));
                    command.subject();
                })
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(complaint);
    }
}
