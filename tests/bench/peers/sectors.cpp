// Points in a sector of up to half a turn, the usual way: squared distance, then two cross products, with early outs.
//
//   sectors points FILE POINTS SECTORS   FILE holds doubles: every x, every y, then each Sector
//   sectors lattice|acos FILE SIDE       FILE holds one Sector
//
// Prints the milliseconds that the loop took, and how many points it found.
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <string>
#include <vector>

struct Sector {
  double x, y, radius, fromX, fromY, toX, toY;
};

static inline bool byCrossProducts(const Sector &sector, double x, double y) {
  x -= sector.x;
  y -= sector.y;
  if (x * x + y * y > sector.radius * sector.radius) return false;
  if (sector.fromX * y - sector.fromY * x < 0) return false;
  return x * sector.toY - y * sector.toX >= 0;
}

template <class T> static std::vector<T> read(std::ifstream &file, size_t count) {
  std::vector<T> values(count);
  file.read(reinterpret_cast<char *>(values.data()), count * sizeof(T));
  return values;
}

template <class Work> static double timeOf(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

static void points(std::ifstream &file, size_t count, size_t sectorCount) {
  const auto xs = read<double>(file, count), ys = read<double>(file, count);
  const auto sectors = read<Sector>(file, sectorCount);
  std::vector<uint32_t> found(count);
  size_t total = 0;
  const double time = timeOf([&] {
    for (const Sector sector : sectors) {
      size_t inside = 0;
      for (size_t index = 0; index < count; index++) {
        if (byCrossProducts(sector, xs[index], ys[index])) found[inside++] = index;
      }
      total += inside;
      // Keeps the compiler from dropping a list that nothing reads.
      asm volatile("" : : "r"(found.data()) : "memory");
    }
  });
  std::printf("%f %zu\n", time, total);
}

template <class Test> static void lattice(int side, Test holds) {
  std::vector<uint8_t> cells(size_t(side) * side, 1);
  const double time = timeOf([&] {
    uint8_t *cell = cells.data();
    for (int row = 0; row < side; row++) {
      for (int column = 0; column < side; column++) *cell++ = holds(column, row);
    }
  });
  std::printf("%f %zu\n", time, std::accumulate(cells.begin(), cells.end(), size_t(0)));
}

int main(int, char **arguments) {
  const std::string work = arguments[1];
  std::ifstream file(arguments[2], std::ios::binary);
  const int size = std::stoi(arguments[3]);
  if (work == "points") {
    points(file, size, std::stoi(arguments[4]));
    return 0;
  }
  const Sector sector = read<Sector>(file, 1)[0];
  if (work == "lattice") {
    lattice(size, [sector](double x, double y) { return byCrossProducts(sector, x, y); });
    return 0;
  }
  const double from = std::atan2(sector.fromY, sector.fromX), half = (std::atan2(sector.toY, sector.toX) - from) / 2;
  const double facingX = std::cos(from + half), facingY = std::sin(from + half);
  lattice(size, [=](double x, double y) {
    x -= sector.x;
    y -= sector.y;
    const double distance = std::sqrt(x * x + y * y);
    return distance <= sector.radius && std::acos((x * facingX + y * facingY) / distance) <= half;
  });
}
