// MSVC reads this before each of our sources, so that it never fuses a multiplication and an addition.
#pragma fp_contract(off)
