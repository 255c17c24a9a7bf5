import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.jar.JarFile;

/**
 * Runs one program again and again, each time with its classes loaded afresh. The launcher's
 * `warm` module describes the messages. After a run that leaves something behind, the JVM exits
 * with that run's status. It must compile as Java 8.
 */
public final class WarmHost {
    private static final int LONGEST_REQUEST = 4096;

    private final URL[] classPath;
    private final String mainClass;
    private final ClassLoader library;
    private final Properties properties = System.getProperties();
    private final Locale locale = Locale.getDefault();
    private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
    private final Set<Thread> ownThreads = threads();
    private final InputStream stdin = new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
    };
    private final OutputStream stdout = lasting(FileDescriptor.out);
    private final OutputStream stderr = lasting(FileDescriptor.err);
    private volatile int status;

    private WarmHost(String classPath, String mainClass) throws IOException {
        this.classPath = new URL[] {new File(classPath).toURI().toURL()};
        this.mainClass = mainClass;
        library = new KotlinLibrary(this.classPath);
        properties.setProperty("java.class.path", classPath);
    }

    public static void main(String[] args) throws Exception {
        // While a jar is open, its index need not be read again.
        try (InputStream requests = new FileInputStream("/dev/fd/" + args[0]);
                OutputStream reports = new FileOutputStream("/dev/fd/" + args[1]);
                JarFile jar = args[2].equals("-jar") ? new JarFile(args[3]) : null) {
            String mainClass = jar == null
                    ? args[4]
                    : jar.getManifest().getMainAttributes().getValue("Main-Class");
            new WarmHost(args[3], mainClass).serve(requests, reports);
        }
    }

    private void serve(InputStream requests, OutputStream reports) throws Exception {
        try (URLClassLoader loader = newLoader()) {
            mainMethod(loader);
        }
        byte[] request = new byte[LONGEST_REQUEST];
        while (true) {
            reports.write((status + " 0\n").getBytes(StandardCharsets.US_ASCII));
            int length = requests.read(request);
            if (length < 0) {
                return;
            }
            String[] fields = new String(request, 0, length, StandardCharsets.UTF_8).split("\0", -1);
            run(Arrays.copyOfRange(fields, 2, fields.length));
        }
    }

    private void run(String[] args) throws Exception {
        reset();
        try (URLClassLoader loader = newLoader()) {
            Method method = mainMethod(loader);
            Thread main = new Thread("main") {
                @Override
                public void run() {
                    try {
                        method.invoke(null, (Object) args);
                        status = 0;
                    } catch (ReflectiveOperationException | LinkageError error) {
                        boolean isWrapped = error instanceof InvocationTargetException;
                        Throwable cause = isWrapped ? error.getCause() : error;
                        getUncaughtExceptionHandler().uncaughtException(this, cause);
                    }
                }
            };
            main.setContextClassLoader(loader);
            status = 1;
            main.start();
            boolean hasDaemons = awaitThreads();
            if (hasDaemons || !FileDescriptor.in.valid() || !FileDescriptor.out.valid()
                    || !FileDescriptor.err.valid()) {
                System.exit(status);
            }
        }
    }

    /** Puts back what programs commonly change in the JVM's own classes. */
    private void reset() throws IOException {
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.FORMAT, formatLocale);
        TimeZone.setDefault(null);
        Thread.setDefaultUncaughtExceptionHandler(null);
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(printer(stdout, "stdout.encoding"));
        System.setErr(printer(stderr, "stderr.encoding"));
    }

    /** Waits as the JVM does before it exits, and says whether any thread of the run is left. */
    private boolean awaitThreads() throws InterruptedException {
        while (true) {
            Set<Thread> left = threads();
            left.removeAll(ownThreads);
            boolean hasWaited = false;
            for (Thread thread : left) {
                if (!thread.isDaemon()) {
                    thread.join();
                    hasWaited = true;
                }
            }
            if (!hasWaited) {
                return !left.isEmpty();
            }
        }
    }

    private URLClassLoader newLoader() {
        return new URLClassLoader(classPath, library);
    }

    private Method mainMethod(ClassLoader loader) throws ReflectiveOperationException {
        Method method = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
        method.setAccessible(true);
        return method;
    }

    private static Set<Thread> threads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup().getParent();
        Thread[] found = new Thread[root.activeCount() + 64];
        return new HashSet<>(Arrays.asList(found).subList(0, root.enumerate(found)));
    }

    private static PrintStream printer(OutputStream stream, String encodingKey) throws IOException {
        String encoding = System.getProperty(encodingKey, Charset.defaultCharset().name());
        return new PrintStream(new BufferedOutputStream(stream), true, encoding);
    }

    /** A run closes only its own wrapper. */
    private static OutputStream lasting(FileDescriptor descriptor) {
        return new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        };
    }

    /** Is loaded once, as the JVM's own classes are; but not `kotlin.io`, which buffers stdin. */
    private static final class KotlinLibrary extends URLClassLoader {
        KotlinLibrary(URL[] classPath) {
            super(classPath, ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!name.startsWith("kotlin.") || name.startsWith("kotlin.io.")) {
                throw new ClassNotFoundException(name);
            }
            return super.findClass(name);
        }
    }
}
