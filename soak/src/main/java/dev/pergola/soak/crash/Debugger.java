package dev.pergola.soak.crash;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.IncompatibleThreadStateException;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.StepEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.StepRequest;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Holds one thread of a child at a call, through the JDK's debugging interface on loopback, while the others run on. */
final class Debugger {
    /** Starts the child with one more option for its JVM. */
    interface Launch {
        void start(String option) throws IOException;
    }

    private static final long PATIENCE_MILLIS = 120_000;

    private final VirtualMachine child;
    private final EventRequestManager requests;

    private Debugger(VirtualMachine child) {
        this.child = child;
        this.requests = child.eventRequestManager();
    }

    static Debugger attach(Launch launch) throws IOException {
        ListeningConnector connector;
        Map<String, Connector.Argument> arguments;
        String address;
        try {
            // The connector is shared, and knows its listeners by their arguments, which are the same for all.
            synchronized (Debugger.class) {
                connector = Bootstrap.virtualMachineManager().listeningConnectors().stream()
                        .filter(known -> known.transport().name().equals("dt_socket"))
                        .findAny()
                        .orElseThrow();
                arguments = connector.defaultArguments();
                Objects.requireNonNull(arguments.get("localAddress")).setValue("127.0.0.1");
                Objects.requireNonNull(arguments.get("port")).setValue("0");
                Objects.requireNonNull(arguments.get("timeout")).setValue(Long.toString(PATIENCE_MILLIS));
                address = connector.startListening(arguments);
                try {
                    String port = address.substring(address.lastIndexOf(':') + 1);
                    launch.start("-agentlib:jdwp=transport=dt_socket,server=n,suspend=y,address=127.0.0.1:" + port);
                    return new Debugger(connector.accept(arguments));
                } finally {
                    connector.stopListening(arguments);
                }
            }
        } catch (IllegalConnectorArgumentsException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Lets the child run until the breakpoint's call of that number, and returns the thread that is held there. */
    ThreadReference runTo(Breakpoint breakpoint, int call) throws InterruptedException {
        ClassPrepareRequest loading = requests.createClassPrepareRequest();
        loading.addClassFilter("*" + breakpoint.type());
        enable(loading);
        int[] calls = {0};
        Event hit = await(event -> {
            if (event instanceof ClassPrepareEvent loaded) {
                loaded.referenceType()
                        .methodsByName(breakpoint.method())
                        .forEach(method -> enable(requests.createBreakpointRequest(method.location())));
            }
            return event instanceof BreakpointEvent at
                    && isWithin(at.thread(), breakpoint.caller())
                    && ++calls[0] == call;
        });
        Ledger.require(hit != null, "The child ended before the stage.");
        requests.deleteAllBreakpoints();
        return ((BreakpointEvent) Objects.requireNonNull(hit)).thread();
    }

    /** Holds the thread again when its method has returned. False if the child died first. */
    boolean finishCall(ThreadReference thread) throws InterruptedException {
        try {
            enable(requests.createStepRequest(thread, StepRequest.STEP_MIN, StepRequest.STEP_OUT));
            thread.resume();
        } catch (VMDisconnectedException killedMeanwhile) {
            return false;
        }
        return await(event -> event instanceof StepEvent) != null;
    }

    void holdAllBut(ThreadReference thread) {
        child.suspend();
        thread.resume();
    }

    private @Nullable Event await(Predicate<Event> wanted) throws InterruptedException {
        try {
            long deadline = System.currentTimeMillis() + PATIENCE_MILLIS;
            while (true) {
                EventSet events = child.eventQueue().remove(Math.max(1, deadline - System.currentTimeMillis()));
                Ledger.require(
                        events != null && System.currentTimeMillis() < deadline, "The child did not reach the stage.");
                for (Event event : events) {
                    if (wanted.test(event)) {
                        return event;
                    }
                }
                events.resume();
            }
        } catch (VMDisconnectedException e) {
            return null;
        }
    }

    private static void enable(EventRequest request) {
        request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        request.enable();
    }

    private static boolean isWithin(ThreadReference thread, String caller) {
        try {
            return thread.frames().stream()
                    .anyMatch(frame -> frame.location().declaringType().name().endsWith(caller));
        } catch (IncompatibleThreadStateException e) {
            throw new IllegalStateException("A thread at a breakpoint is suspended", e);
        }
    }
}
