#pragma once

#include <memory>
#include <vector>

#include "surefoot/geometry/surface_history.hpp"
#include "surefoot/mover/predictor.hpp"
#include "surefoot/net/replica.hpp"

namespace surefoot {

/// What only a client needs to know.
struct NetClientDef {
    NetSettings shared;
    /// How many ticks early a command should reach the server, beyond the measured jitter, from 0 to 16. Each lets one
    /// more packet in a row be lost, and delays what the others see of the player by a tick.
    double spareTicks = 1;
    /// How many updates in a row may be lost before the others' movement must be guessed, from 0 to 8.
    double spareUpdates = 1;
    double fadeTime = 0.1;    ///< As in `CorrectionFade`.
    double snapDistance = 2;  ///< Likewise.
};

/// A client's end of a multiplayer game. It predicts its own player a little ahead of the server, and shows all else a
/// little behind. In each frame, `receive` what has come, `update`, send its `packet`, and draw. Use it from one thread
/// at a time.
class NetClient {
public:
    /// One step of your game for one player, the same as the server's. See `Predictor`.
    using Rules = FunctionRef<void(PlayerState& state, const PlayerCommand& command, const PredictedStep& step)>;

    /// Refuses a bad setting by name.
    static Result<NetClient> create(const NetClientDef& def = {});
    ~NetClient();
    NetClient(NetClient&& other) noexcept;
    NetClient& operator=(NetClient&& other) noexcept;

    /// Takes a packet of the `NetServer`, whatever its bytes, and runs `rules` again if it corrects the player. Refuses
    /// a packet that is damaged, or of another version, match or settings.
    Result<Reconciliation> receive(std::span<const std::byte> packet, Rules rules);
    /// Lets `elapsed` real seconds pass, takes the ticks that they make due, and returns how many. It asks `control`
    /// for the command of each, but for those that it is too late to send, as after a stall. It waits while the server
    /// is 128 ticks behind. Refuses a time that is negative or above an hour.
    Result<uint32_t> update(double elapsed, FunctionRef<PlayerCommand()> control, Rules rules);
    /// What to send to the server now. It is empty if nothing is due, so that fast frames send about one packet a tick.
    /// The bytes last until the next call.
    [[nodiscard]] std::span<const std::byte> packet();

    /// Whether it has timed the way to the server and back. Until then it takes no ticks, and follows the server.
    [[nodiscard]] bool playing() const;
    /// The predicted state, which is that of `tick`.
    [[nodiscard]] const PlayerState& state() const;
    [[nodiscard]] uint64_t tick() const;
    /// The latest tick whose state came from the server.
    [[nodiscard]] uint64_t confirmedTick() const;
    /// How far the present moment is from the tick before `tick` to that one, from 0 to 1.
    [[nodiscard]] double fraction() const;
    /// Where to draw the player at that moment, with corrections faded.
    [[nodiscard]] Vec3 visualPosition() const;

    /// The past moment at which the others are shown. The next commands carry it, for lag compensation.
    [[nodiscard]] PastTime viewTime() const;
    /// Replaces what `replicas` held with all that are in view, as they were at `viewTime`: for drawing and aiming.
    void interpolated(std::vector<Replica>& replicas) const;
    /// The same as they were last heard of: for your rules to collide with. A body that the player stands on has its
    /// exact pose, if its id and pose are those of its surface.
    void latest(std::vector<Replica>& replicas) const;

private:
    struct Parts;
    explicit NetClient(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace surefoot
