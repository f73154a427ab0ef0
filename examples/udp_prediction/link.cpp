#include "link.hpp"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace {

constexpr unsigned leastDelay = 4, jitter = 4;  // In frames: 67 to 117 ms each way.
constexpr unsigned lossPercent = 15, repeatPercent = 5;
// An outage long enough that the server must guess at inputs.
constexpr uint64_t outageStart = 200, outageEnd = 225;
constexpr size_t largestPacket = 1500;

int checked(int outcome, const char* call) {
    if (outcome < 0) throw std::system_error(errno, std::generic_category(), call);
    return outcome;
}

}  // namespace

Link::Link(uint32_t seed) : socket_(checked(socket(AF_INET, SOCK_DGRAM, 0), "socket")), random_(seed) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    checked(bind(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address), "bind");
}

Link::~Link() { close(socket_); }

void Link::connectTo(const Link& peer) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    checked(getsockname(peer.socket_, reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
    checked(connect(socket_, reinterpret_cast<sockaddr*>(&address), size), "connect");
}

void Link::send(const Packet& packet) {
    ++frame_;
    if (random_() % 100 < lossPercent || (frame_ >= outageStart && frame_ < outageEnd)) {
        ++lost_;
    } else {
        const int copies = random_() % 100 < repeatPercent ? 2 : 1;
        for (int i = 0; i < copies; ++i) delayed_.emplace(frame_ + leastDelay + random_() % jitter, packet);
    }
    while (!delayed_.empty() && delayed_.begin()->first <= frame_) {
        const Packet& due = delayed_.begin()->second;
        if (::send(socket_, due.data(), due.size(), MSG_DONTWAIT) < 0) ++lost_;
        delayed_.erase(delayed_.begin());
    }
}

std::optional<Packet> Link::receive() {
    Packet packet(largestPacket);
    const ssize_t size = recv(socket_, packet.data(), packet.size(), MSG_DONTWAIT);
    if (size < 0) return std::nullopt;
    packet.resize(static_cast<size_t>(size));
    return packet;
}
