import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

/** Adds up the numbers on the second line. */
public class Sum {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        in.readLine();
        long total = 0;
        for (StringTokenizer words = new StringTokenizer(in.readLine()); words.hasMoreTokens(); ) {
            total += Long.parseLong(words.nextToken());
        }
        System.out.println(total);
    }
}
