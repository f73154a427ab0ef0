#pragma once

#include <map>
#include <surefoot/mover/byte_forms.hpp>
#include <surefoot/net/player_command.hpp>

#include "game.hpp"
#include "link.hpp"

/// Has the last word on where everyone is. It never waits for a client.
class Server {
public:
    /// A packet is a first tick, then the commands from that tick on. Nothing in it is trusted.
    void receive(size_t player, const Packet& packet) {
        surefoot::ByteReader in(packet);
        for (uint64_t tick = in.readVarint(); in.remaining() > 0; ++tick) {
            const auto command = in.read<surefoot::PlayerCommand>();
            if (!in.ok() || tick > tick_ + farthestAhead) return;
            if (tick >= tick_) waiting_[player].emplace(tick, command.moverInput());
        }
    }

    void step() {
        if (tick_ == finalTick) return;
        for (size_t player = 0; player < playerCount; ++player) {
            surefoot::MoverInput input = nextInput(player);
            // A blast, which no client can foresee.
            if (tick_ % 150 == 100) input.launch = {3, 4, 1};
            mover_.step(players_[player], input, world_, tickSeconds, scratch_);
        }
        ++tick_;
    }

    /// The tick, then each player's state.
    [[nodiscard]] Packet packet() const {
        Packet bytes;
        surefoot::ByteWriter out(bytes);
        out.writeVarint(tick_);
        for (const surefoot::MoverState& state : players_) surefoot::writeMoverState(out, state);
        return bytes;
    }

    [[nodiscard]] const Players& players() const { return players_; }
    [[nodiscard]] int guessedInputs() const { return guessed_; }

private:
    static constexpr uint64_t farthestAhead = 64;

    /// If it has not come in time, the player is taken to carry on as before.
    surefoot::MoverInput nextInput(size_t player) {
        if (const auto arrived = waiting_[player].extract(tick_)) return lastInputs_[player] = arrived.mapped();
        ++guessed_;
        lastInputs_[player].jump = false;
        return lastInputs_[player];
    }

    surefoot::CollisionWorld world_ = makeYard();
    surefoot::Mover mover_ = makeMover();
    surefoot::MoverScratch scratch_;
    Players players_ = spawns;
    std::array<std::map<uint64_t, surefoot::MoverInput>, playerCount> waiting_;
    std::array<surefoot::MoverInput, playerCount> lastInputs_;
    uint64_t tick_ = 0;
    int guessed_ = 0;
};
