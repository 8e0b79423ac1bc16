; Holstering is drawing played backwards.
{%stance_draw ("by_weapon" clip(%stance_draw) speed(1))}
{%stance_holster ("by_weapon" clip(%stance_draw) speed(-1))}
{%stance_rest {anm "%stance_rest"}}
