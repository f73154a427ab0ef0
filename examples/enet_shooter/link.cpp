#include "link.hpp"

namespace {

constexpr uint8_t messageChannel = 0, packetChannel = 1, channelCount = 2;

ENetAddress loopback(uint16_t port) {
    ENetAddress address{.port = port};
    enet_address_set_host_ip(&address, "127.0.0.1");
    return address;
}

void sendOn(ENetPeer* peer, uint8_t channel, Link::Bytes bytes, uint32_t flags) {
    ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), flags);
    if (enet_peer_send(peer, channel, packet) != 0) enet_packet_destroy(packet);
}

}  // namespace

Link::Link(size_t peers, uint32_t seed) : host_(nullptr, enet_host_destroy), random_(seed) {
    const ENetAddress address = loopback(0);
    host_.reset(enet_host_create(&address, peers, channelCount, 0, 0));
}

ENetPeer* Link::connect(uint16_t port) {
    const ENetAddress address = loopback(port);
    return enet_host_connect(host_.get(), &address, channelCount, 0);
}

void Link::disconnect(ENetPeer* peer) {
    forget(peer);
    enet_peer_disconnect_now(peer, 0);
}

void Link::forget(const ENetPeer* peer) {
    std::erase_if(delayed_, [peer](const auto& each) { return each.second.peer == peer; });
}

void Link::sendMessage(ENetPeer* peer, Bytes bytes) { sendOn(peer, messageChannel, bytes, ENET_PACKET_FLAG_RELIABLE); }

void Link::sendPacket(double now, ENetPeer* peer, Bytes bytes) {
    if (random_() % 100 < 5) return;
    const double delay = 0.045 + static_cast<double>(random_() % 61) / 1000;
    delayed_.emplace(now + delay, Delayed{peer, {bytes.begin(), bytes.end()}});
}

void Link::poll(double now, const Listener& listener) {
    for (; !delayed_.empty() && delayed_.begin()->first <= now; delayed_.erase(delayed_.begin())) {
        const auto& [peer, bytes] = delayed_.begin()->second;
        sendOn(peer, packetChannel, bytes, ENET_PACKET_FLAG_UNSEQUENCED);
    }
    ENetEvent event;
    while (enet_host_service(host_.get(), &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            // Otherwise ENet drops packets of its own accord whenever the round trip varies.
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
            listener.connected(event.peer);
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            forget(event.peer);
            listener.disconnected(event.peer);
        } else {
            const Bytes bytes = std::as_bytes(std::span(event.packet->data, event.packet->dataLength));
            (event.channelID == messageChannel ? listener.message : listener.packet)(event.peer, bytes);
            enet_packet_destroy(event.packet);
        }
    }
}
