"""Big-endian 32-bit PowerPC."""
import machine_checks
import machines


class PowerPC(machine_checks.MachineChecks):
    machine = machines.POWERPC
