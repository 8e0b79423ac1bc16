"""A bare-metal Cortex-M0 with 16 KB of RAM and no floating-point unit."""
import machine_checks
import machines


class CortexM0(machine_checks.MachineChecks):
    machine = machines.CORTEX_M0
