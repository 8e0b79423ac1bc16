"""A bare-metal Cortex-M4, whose floating-point unit can fuse operations."""
import machine_checks
import machines


class CortexM4(machine_checks.MachineChecks):
    machine = machines.CORTEX_M4
