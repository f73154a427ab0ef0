#pragma once

#include <surefoot/base/bytes.hpp>
#include <surefoot/character/swept_character.hpp>
#include <surefoot/document/document.hpp>
#include <surefoot/multiplayer/hosting.hpp>
#include <surefoot/replay/lag_compensation.hpp>

#include "game.hpp"
#include "level.hpp"
#include "link.hpp"

/// Has the last word on where everyone is, and on who was hit. It never waits for a client.
class Server {
public:
    void tick(double now) {
        link.poll(now,
                  {.connected = [this](ENetPeer* peer) { welcome(peer); },
                   .disconnected = [this](ENetPeer* peer) { dismiss(peer); },
                   .message = [](ENetPeer* /*peer*/, Link::Bytes /*bytes*/) {},
                   .packet = [this](ENetPeer* peer,
                                    Link::Bytes bytes) { refusedPackets += net_.receive(idOf(peer), bytes) ? 0 : 1; }});

        for (auto& [id, player] : players_) act(player, net_.turn(id).value());
        simulation_.step().orAbort();

        for (auto& [id, player] : players_) {
            player.state.mover = withStableIds(player.character.moverState(), simulation_.scene());
            net_.setState(id, player.state).orAbort();
            surefoot::Replica replica = characterReplica(id, player.character.mover(), player.state.mover, player.last);
            replica.type = soldierType;
            net_.show(replica).orAbort();
        }
        bodies_.show(net_, simulation_).orAbort();
        net_.finishTick([&](uint64_t id, Link::Bytes packet) { link.sendPacket(now, players_.at(id).peer, packet); });
    }

    [[nodiscard]] size_t playerCount() const { return players_.size(); }

    Link link{32, 1};
    int claimedHits = 0, confirmedHits = 0, refusedPackets = 0;

private:
    struct Player {
        ENetPeer* peer;
        surefoot::SweptCharacter character;
        surefoot::PlayerState state;
        surefoot::PlayerCommand last;
    };

    /// 0 if it has not joined.
    [[nodiscard]] uint64_t idOf(const ENetPeer* peer) const {
        for (const auto& [id, player] : players_) {
            if (player.peer == peer) return id;
        }
        return 0;
    }

    /// Sends the level as it is now, and the tick at which that is.
    void welcome(ENetPeer* peer) {
        using namespace surefoot;
        std::vector<std::byte> message;
        ByteWriter out(message);
        out.writeVarint(net_.tick());
        out.writeText(*sceneText(simulation_.scene(), builtInSerializers()));
        link.sendMessage(peer, message);

        const uint64_t id = ++lastId_;
        const Vec3 spawn{static_cast<double>(id % 8) - 4, 1, 5.5};
        const Node node = *simulation_.scene().firstRoot().createChild(
            {.id = "player-" + std::to_string(id), .position = spawn, .authority = Authority::kinematic});
        const SweptCharacter character = *node.add<SweptCharacter>({.mover = soldierSettings});
        const Player player{peer, character, {.mover = character.moverState()}};
        net_.join(id, player.state).orAbort();
        players_.emplace(id, player);
    }

    void dismiss(const ENetPeer* peer) {
        const uint64_t id = idOf(peer);
        if (net_.leave(id)) players_.extract(id).mapped().character.host().destroy();
    }

    void act(Player& player, const surefoot::PlayerTurn& turn) {
        using namespace surefoot;
        const Action action = applyRules(player.state, turn.command);
        player.character.setInput(action.input).orAbort();
        player.last = turn.command;
        if (!action.fires) return;

        // From where the shooter is now, at the others as the shooter saw them.
        const Ray shot{player.character.mover().eye(player.state.mover), turn.command.aim(player.state.mover)};
        const NodeId self = player.character.host().handle();
        const std::optional<BodyHit> hit = *past_.castRay(shot, turn.seen, {.ignore = {&self, 1}});
        const Node victim = hit ? simulation_.scene().node(hit->body) : Node();
        if ((turn.command.controls().pressed & sawAHit) != 0) {
            ++claimedHits;
            confirmedHits += victim && victim.has<SweptCharacter>() ? 1 : 0;
        }
        const std::optional<RigidBody> body = victim ? victim.get<RigidBody>() : std::nullopt;
        if (body && body->type() == BodyType::dynamic) body->applyImpulse(shot.direction * 150, hit->point).orAbort();
    }

    surefoot::Simulation simulation_ = *surefoot::Simulation::create(makeYard(), {.dt = netSettings.dt});
    surefoot::LagCompensator past_ = *surefoot::LagCompensator::create(simulation_);
    surefoot::NetServer net_ = *surefoot::NetServer::create({.shared = netSettings});
    surefoot::BodyReplicator bodies_;
    std::map<uint64_t, Player> players_;
    uint64_t lastId_ = 0;
};
