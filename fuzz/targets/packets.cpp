#include "surefoot/base/bytes.hpp"
#include "surefoot/mover/byte_forms.hpp"
#include "surefoot/net/client.hpp"
#include "surefoot/net/server.hpp"
#include "targets/common.hpp"

namespace surefoot::fuzz {
namespace {

using PacketBytes = std::span<const std::byte>;

/// A server with one player and some bodies, and that player's client. Neither hears the other unless it is told.
class NetEnds {
public:
    NetEnds() {
        world_.add(Box{{50, 0.5, 50}}, {.pose = {{0, -0.5, 0}}}).value();
        server_.join(1, own_).orAbort();
    }

    /// Whether either end accepts it.
    bool receive(PacketBytes packet) {
        const PlayerState state = client_.state();
        const PlayerCommand command = server_.turn(1)->command;
        const bool isUpdate = accepted(client_.receive(packet, Rules{this}));
        const bool isCommands = accepted(server_.receive(1, packet));
        promise(isUpdate || client_.state() == state, "a refused update changes nothing");
        promise(isCommands || server_.turn(1)->command == command, "refused commands change nothing");
        return isUpdate || isCommands;
    }

    /// `send` is given what both ends have to say.
    void tick(FunctionRef<void(PacketBytes)> send) {
        const PlayerTurn turn = *server_.turn(1);
        promise(turn.seen.tick <= server_.tick() && turn.seen.tick + 40 >= server_.tick(), "shots reach only so far");
        const MoverReport report = mover_.step(own_.mover, turn.command.moverInput(), world_, 1.0 / 60, scratch_);
        promise(!report.skipped && own_.mover.position.y < 2, "no command skips a step or flies");
        promise(server_.setState(1, own_), "a stepped state can be sent");
        showBodies();
        server_.finishTick([&](uint64_t /*player*/, PacketBytes packet) {
            promise(packet.size() <= 200, "an update is within its budget");
            send(packet);
        });

        const auto control = [&] { return PlayerCommand({.forward = 1, .yaw = static_cast<double>(client_.tick())}); };
        promised(client_.update(1.0 / 60, control, Rules{this}), "a client goes on");
        promise(validate(client_.state().mover), "a client's state stays valid");
        promise(isFinite(client_.visualPosition()), "a player can be drawn");
        client_.interpolated(shown_);
        checkShown();
        client_.latest(shown_);
        checkShown();
        if (const PacketBytes packet = client_.packet(); !packet.empty()) send(packet);
    }

private:
    struct Rules {
        NetEnds* ends;

        void operator()(PlayerState& state, const PlayerCommand& command, const PredictedStep& /*step*/) const {
            ends->mover_.step(state.mover, command.moverInput(), ends->world_, 1.0 / 60, ends->scratch_);
        }
    };

    void showBodies() {
        const auto tick = static_cast<uint32_t>(server_.tick());
        for (uint32_t id = 2; id < 9; ++id) {
            const double angle = 0.01 * tick * id;
            const Pose pose{{angle * angle, 1, 3.0 * id}, rotationAbout({0, 1, 0}, id % 2 * angle)};
            server_.show({.id = id, .data = tick / 8, .pose = pose, .yaw = angle}).orAbort();
        }
        if (tick % 12 > 8) server_.hide(3);
    }

    void checkShown() const {
        for (const Replica& replica : shown_) {
            const Quat& turn = replica.pose.rotation;
            promise(replica.id != 0 && length(replica.pose.position) < 1e10 && std::abs(dot(turn, turn) - 1) < 1e-9 &&
                        isFinite(replica.velocity) && std::abs(replica.yaw) < 4 && std::abs(replica.pitch) < 4,
                    "a replica can be drawn");
        }
    }

    CollisionWorld world_;
    Mover mover_;
    MoverScratch scratch_;
    PlayerState own_{.mover = {.position = {0, 0.91, 0}}};
    NetServer server_ = *NetServer::create({.packetBytes = 200});
    NetClient client_ = *NetClient::create();
    std::vector<Replica> shown_;
};

}  // namespace

/// The bytes are blocks. Each is a packet for both ends, or if it is empty a tick.
bool runPackets(std::string_view bytes) {
    constexpr int mostTicks = 100;
    NetEnds ends;
    ByteReader in(std::as_bytes(std::span(bytes)));
    bool allAccepted = true;
    for (int ticks = 0; in.remaining() > 0 && ticks < mostTicks;) {
        const PacketBytes packet = in.readBlock();
        if (packet.empty()) {
            ends.tick([](PacketBytes /*sent*/) {});
            ++ticks;
        } else {
            allAccepted = ends.receive(packet) && allAccepted;
        }
    }
    return allAccepted && in.ok();
}

std::vector<std::string> packetSeeds() {
    std::vector<std::string> seeds;
    std::vector<std::byte> match;
    ByteWriter out(match);
    NetEnds ends;
    for (int tick = 1; tick <= 32; ++tick) {
        std::vector<std::vector<std::byte>> sent;
        ends.tick([&](PacketBytes packet) { sent.emplace_back(packet.begin(), packet.end()); });
        out.writeBlock({});
        for (const std::vector<std::byte>& packet : sent) {
            promise(ends.receive(packet), "an honest packet is accepted");
            out.writeBlock(packet);
        }
        if (tick == 3 || tick == 9 || tick == 32)
            seeds.emplace_back(reinterpret_cast<const char*>(match.data()), match.size());
    }
    return seeds;
}

}  // namespace surefoot::fuzz
