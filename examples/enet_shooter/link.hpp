#pragma once

#include <enet/enet.h>

#include <functional>
#include <map>
#include <memory>
#include <random>
#include <span>
#include <vector>

/// An ENet host on the loopback address. It delays and loses the game's packets as a poor link would: 150 ms there and
/// back, with 30 ms of jitter and 5% loss each way.
class Link {
public:
    using Bytes = std::span<const std::byte>;
    struct Listener {
        std::function<void(ENetPeer*)> connected, disconnected;
        std::function<void(ENetPeer*, Bytes)> message, packet;
    };

    /// On a port that the system chooses. It is false if there is no socket to be had.
    Link(size_t peers, uint32_t seed);
    explicit operator bool() const { return host_ != nullptr; }
    [[nodiscard]] uint16_t port() const { return host_->address.port; }

    ENetPeer* connect(uint16_t port);
    void disconnect(ENetPeer* peer);
    /// Reliably, and at once.
    void sendMessage(ENetPeer* peer, Bytes bytes);
    /// Unreliably, and in no order.
    void sendPacket(double now, ENetPeer* peer, Bytes bytes);
    /// Sends the packets whose delay is over, and tells `listener` what has come.
    void poll(double now, const Listener& listener);

private:
    struct Delayed {
        ENetPeer* peer;
        std::vector<std::byte> bytes;
    };

    void forget(const ENetPeer* peer);

    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_;
    std::multimap<double, Delayed> delayed_;
    std::mt19937 random_;
};
