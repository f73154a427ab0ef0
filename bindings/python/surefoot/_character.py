"""One character, without arrays."""

from collections.abc import Callable, Sequence

from . import _values as values
from ._crowd import Crowd
from ._fields import Contact, Impulse, Report, View
from ._locks import refuse_in_callback
from ._motor import Mode, Motor
from ._record import pack, unpack
from ._settings import Settings
from ._state import Input, State
from ._surfaces import Material
from ._values import Vec3, Vector
from ._world import World

_STAND_STILL = Input()


class Character:
    """A capsule that walks in a world. `position` is its centre. For many, a `Crowd` is quicker."""

    def __init__(
        self,
        world: World,
        position: Vector,
        settings: Settings | None = None,
        *,
        modes: Sequence[Mode] = (),
        solid: bool = False,
    ) -> None:
        place = [values.vec3("position", position)]
        self._crowd = Crowd(world, place, settings, modes=modes, solid=solid)

    def __repr__(self) -> str:
        return f"<Character at {self.position}>"

    def step(self, input: Input = _STAND_STILL, dt: float = 1 / 60) -> Report:
        """Advances it by `dt` seconds. Move platforms first."""
        raw, crowd = pack(values.instance("input", input, Input)), self._crowd
        refuse_in_callback()
        with crowd._lock:
            crowd._given[:] = raw
            crowd.step(dt)
            return unpack(Report, crowd._reports)

    def drive(self, move: Callable[[Motor], object], dt: float = 1 / 60) -> Report:
        """As `step`, for a game that owns its velocity: `move(motor)` does all the moving."""
        refuse_in_callback()
        with self._crowd._lock:
            self._crowd.drive(lambda motor, _: move(motor), dt)
            return unpack(Report, self._crowd._reports)

    def teleport(self, position: Vector) -> None:
        """Starts it afresh there."""
        self.state = State.at(position)

    def remove_capsule(self) -> None:
        """Takes a solid character's capsule out of the world."""
        self._crowd.remove_capsules()

    @property
    def world(self) -> World:
        return self._crowd.world

    @property
    def capsule(self) -> int | None:
        """The id of its surface, if it is solid."""
        return next(iter(self._crowd.capsules.tolist()), None)

    @property
    def state(self) -> State:
        """Set an earlier one to rewind it."""
        with self._crowd._lock:
            return unpack(State, self._crowd._states)

    @state.setter
    def state(self, state: State) -> None:
        self._crowd.set_states(values.instance("state", state, State))

    @property
    def settings(self) -> Settings:
        return self._crowd.settings[0]

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self._crowd.set_settings(values.instance("settings", settings, Settings))

    @property
    def position(self) -> Vec3:
        with self._crowd._lock:
            x, y, z = self._crowd._states["position"][0].tolist()
        return x, y, z

    @property
    def grounded(self) -> bool:
        with self._crowd._lock:
            return bool(self._crowd._states["grounded"][0])

    @property
    def velocity(self) -> Vec3:
        """Relative to the ground while it is grounded, and to the world in the air."""
        return self.view.velocity

    @property
    def view(self) -> View:
        """What follows from its state and settings, such as where its eye is."""
        return unpack(View, self._crowd.views())

    @property
    def ground_material(self) -> Material:
        """The default one in the air."""
        state = self.state
        return self.world.material(state.ground, state.ground_material)

    @property
    def contacts(self) -> list[Contact]:
        """What was in its way in the last step."""
        return [Contact.from_row(row) for row in self._crowd.contacts()]

    @property
    def impulses(self) -> list[Impulse]:
        """What the last step gave to surfaces that have a mass."""
        return [Impulse.from_row(row) for row in self._crowd.impulses()]
