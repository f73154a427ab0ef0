#pragma once

#include <algorithm>
#include <surefoot/mover/byte_forms.hpp>
#include <surefoot/mover/prediction.hpp>
#include <surefoot/net/player_command.hpp>

#include "game.hpp"
#include "link.hpp"

/// Moves its own player at once, and shows the others where the server last put them.
class Client {
public:
    explicit Client(size_t player)
        : player_(player),
          self_(surefoot::PredictedCharacter::create(makeMover(), spawns[player], 0, {.dt = tickSeconds}).value()) {}

    void receive(const Packet& packet) {
        surefoot::ByteReader in(packet);
        const uint64_t tick = in.readVarint();
        Players players;
        for (surefoot::MoverState& state : players) {
            const auto read = surefoot::readMoverState(in);
            if (!read) return;
            state = *read;
        }
        const auto result = self_.reconcile(tick, players[player_], world_, scratch_);
        using Outcome = surefoot::Reconciliation::Outcome;
        if (!result || result->outcome == Outcome::stale) return;
        others_ = players;
        ++(result->outcome == Outcome::agreed ? agreements : corrections);
        largestCorrection = std::max(largestCorrection, length(result->correction));
    }

    /// A game would now draw its player at `self_.visualPosition(fraction)`.
    void step() {
        if (self_.tick() == finalTick) return;
        const surefoot::PlayerCommand command(readControls());
        commands_[self_.tick() % inputsPerPacket] = command;
        self_.advance(command.moverInput(), world_, scratch_);
    }

    /// The latest commands that the server may still need.
    [[nodiscard]] Packet packet() const {
        Packet bytes;
        surefoot::ByteWriter out(bytes);
        uint64_t tick = self_.tick() - std::min(self_.tick() - self_.confirmedTick(), inputsPerPacket);
        out.writeVarint(tick);
        for (; tick < self_.tick(); ++tick) out.write(commands_[tick % inputsPerPacket]);
        return bytes;
    }

    [[nodiscard]] bool finished() const { return self_.confirmedTick() == finalTick; }
    [[nodiscard]] Players players() const {
        Players all = others_;
        all[player_] = self_.state();
        return all;
    }

    int agreements = 0;
    int corrections = 0;
    double largestCorrection = 0;

private:
    /// Stands in for a person, who runs in loops and jumps now and then.
    [[nodiscard]] surefoot::PlayerControls readControls() const {
        const uint64_t tick = self_.tick();
        const double yaw = static_cast<double>(tick) * (player_ == 0 ? 0.02 : -0.03);
        return {.forward = 1, .right = tick % 90 < 20 ? 1.0 : 0.0, .yaw = yaw, .jump = tick % 70 == 30};
    }

    size_t player_;
    surefoot::CollisionWorld world_ = makeYard();
    surefoot::MoverScratch scratch_;
    surefoot::PredictedCharacter self_;
    std::array<surefoot::PlayerCommand, inputsPerPacket> commands_;
    Players others_ = spawns;
};
